seed: semente
seeds: sementes
