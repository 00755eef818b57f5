"""What the lessons on classification share: their scene, fitting and scoring."""
