"""What Wikipedia knows, behind one interface, and the ways to get it."""
