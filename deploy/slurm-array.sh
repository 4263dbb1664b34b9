#!/usr/bin/env bash
# One shard of a campaign for each task of a Slurm job array:
#
#   sbatch --array=0-7 --cpus-per-task=16 --time=8:10:00 \
#     deploy/slurm-array.sh /shared/run --seed 1 --time 8h
#
# The words after the directory go to `bufsmith fuzz`. BUFSMITH names the program.
# A task that is preempted, requeued or submitted again resumes its own shard:
# the first submission fixes the range of task IDs, in the file `array-range`.
#
#SBATCH --job-name=bufsmith
#SBATCH --ntasks=1
#SBATCH --mem-per-cpu=1G
#SBATCH --requeue
#SBATCH --signal=B:TERM@30
set -euo pipefail

directory=${1:?the first argument is the directory for the shards}
shift
: "${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=FIRST-LAST}"

fail() {
  echo "slurm-array: $*" >&2
  exit 2
}

# Slurm's MIN and MAX describe only the current submission.
range_file=$directory/array-range
first_id=$SLURM_ARRAY_TASK_MIN last_id=$SLURM_ARRAY_TASK_MAX

# Shards that exist must belong to this range, even if it was never recorded.
for summary in "$directory"/shard-*/summary.json; do
  [[ ! -e $range_file && -e $summary ]] || continue
  shard_count=$(sed -n 's|.*"shard": *"[0-9]*/\([0-9]*\)".*|\1|p' "$summary")
  ((${shard_count:-1} == last_id - first_id + 1)) ||
    fail "$summary is one of ${shard_count:-1} shards; submit the whole array once"
done

if [[ ! -e $range_file ]]; then
  mkdir -p "$directory"
  # `ln` is atomic and never replaces the file of a concurrent task.
  temporary_file=$range_file.$SLURM_ARRAY_TASK_ID.$$
  echo "$first_id $last_id" >"$temporary_file"
  ln "$temporary_file" "$range_file" 2>/dev/null || true
  rm "$temporary_file"
fi
read -r first_id last_id <"$range_file"
((first_id <= SLURM_ARRAY_TASK_ID && SLURM_ARRAY_TASK_ID <= last_id)) ||
  fail "task $SLURM_ARRAY_TASK_ID is outside the range $first_id-$last_id in $range_file"
# Counted from the ends, so that tasks in between may be left out.
index=$((SLURM_ARRAY_TASK_ID - first_id))
count=$((last_id - first_id + 1))

# `exec`, because Slurm signals only this process.
exec "${BUFSMITH:-bufsmith}" fuzz --out "$directory/shard-$index" \
  --shard "$index/$count" --jobs "${SLURM_CPUS_PER_TASK:-1}" "$@"
