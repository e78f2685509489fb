"""What downloads and live requests share."""
