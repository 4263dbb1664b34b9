#!/usr/bin/env bash
# Usage: signal-server.sh ACTION COMMAND...
# Runs the bufsmith COMMAND. Once its server has a worker, evaluates ACTION with
# the process IDs in $client and $server. Exits with COMMAND's status, after the
# server and its workers are gone.
set -u
action=$1
shift
"$@" 2>stderr.txt &
client=$!
until grep -q "note: testing" stderr.txt &&
  server=$(pgrep --parent "$client" opt) &&
  (($(pgrep --count --parent "$server") > 1)); do
  kill -0 "$client" || exit 99
  sleep 0.05
done
eval "$action"
wait "$client"
status=$?
cat stderr.txt
# The server leads a session of its own. A zombie is waiting for init.
for _ in {1..600}; do
  pgrep --session "$server" --runstates D,R,S,T >/dev/null || exit "$status"
  sleep 0.1
done
exit 98
