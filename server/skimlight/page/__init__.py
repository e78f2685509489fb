"""The analysis of a page that several features share: its candidates, their features and CTI."""
