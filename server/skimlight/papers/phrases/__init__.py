"""Section phrases (Liu and Iwaihara, 2016). Each method has a file: `word_sets` and `written`."""
