"""The tasks of each lesson. No lesson imports another."""
