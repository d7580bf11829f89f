#!/bin/sh
#SBATCH --job-name=kicklab
#SBATCH --array=0-3
#SBATCH --cpus-per-task=2
#SBATCH --requeue

# One shard for each task. A task that is stopped and queued again goes on from its last row.
kicklab sweep impact --vary ball.pressure_bar=0.4:1.4:51 --vary launch.speed=5:35:31 \
  --backend cpu --threads "$SLURM_CPUS_PER_TASK" \
  --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" \
  --out "$(printf 'part-%04d.csv' "$SLURM_ARRAY_TASK_ID")"
