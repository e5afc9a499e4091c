enum: [low, high]
