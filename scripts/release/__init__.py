"""Scripts that check an install and retake the screenshots."""
