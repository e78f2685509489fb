"""The supported languages. English has its own grammar, and the others share the multilingual one."""
