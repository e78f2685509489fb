"""The two papers, unfitted: CTI (Wu and Giles) and section phrases (Liu and Iwaihara)."""
