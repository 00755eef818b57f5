"""What the lessons on regression share: cost bowls, the learning rate, runs and several features."""
