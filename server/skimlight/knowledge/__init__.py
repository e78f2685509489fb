"""What ranking and lookup may know of Wikipedia: two interfaces, with local and live versions."""
