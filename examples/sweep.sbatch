#!/bin/sh
#SBATCH --job-name=kicklab
#SBATCH --array=0-3
#SBATCH --cpus-per-task=2
#SBATCH --requeue

# One shard for each task. A task that is stopped and queued again goes on from its last row.
# Keep this in step with --array above. It is not Slurm's count of tasks, which is smaller when
# only some are submitted again.
shards=4

kicklab sweep impact --vary ball.pressure_bar=0.4:1.4:51 --vary launch.speed=5:35:31 \
  --backend cpu --threads "$SLURM_CPUS_PER_TASK" \
  --shard "$SLURM_ARRAY_TASK_ID/$shards" \
  --out "$(printf 'part-%04d.csv' "$SLURM_ARRAY_TASK_ID")"
