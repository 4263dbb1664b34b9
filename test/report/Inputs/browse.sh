#!/bin/bash
# browse.sh PAGE SCRIPT: opens the page in Chromium, runs the script in it, and
# prints what the script passes to logLine(), and any error.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
{
  head -n 1 "$1"
  cat <<'END'
<script>
  const loggedLines = [];
  const logLine = (...words) => loggedLines.push(`log: ${words.join(" ")}`);
  onerror = (message) => logLine("error:", message);
  onload = () => document.documentElement.replaceChildren(`\n${loggedLines.join("\n")}\n`);
</script>
END
  tail -n +2 "$1"
  echo "<script>$(<"$2")</script>"
} >"$scratch/page.html"

flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-sync
  --disable-background-networking --disable-component-update
  --log-level=3 --window-size="1400,900")
((EUID != 0)) || flags+=(--no-sandbox)
timeout 120 chromium "${flags[@]}" --user-data-dir="$scratch/profile" \
  --dump-dom "file://$scratch/page.html" | sed -n 's/^log: //p'
