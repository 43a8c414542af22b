#!/bin/sh
# One shard for each task of a job array, numbered from 1. A requeued task resumes.
# The first argument may be `tournament` or `selfplay`; with neither, it is a match.
#
#   sbatch --wait --array=1-8 tools/match.slurm --strategy pvs --strategy mcts --nodes 10k --pairs 400
#   plytree merge shard-*.jsonl
#
#SBATCH --job-name=plytree
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=1
#SBATCH --output=shard-%a.log
set -eu
case "${1:-}" in
    match | tournament | selfplay) ;;
    *) set -- match "$@" ;;
esac
# SHARDS lets a few tasks of a larger array be run again: SHARDS=8 sbatch --array=3,5 ...
shards=${SHARDS:-$SLURM_ARRAY_TASK_MAX}
exec "${PLYTREE:-plytree}" "$@" \
    --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "shard-$SLURM_ARRAY_TASK_ID.jsonl"
