"""Section phrases (Liu and Iwaihara, 2016), and the default summaries built on them."""
