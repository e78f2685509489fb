"""The English tokeniser, grammar and word lists."""
