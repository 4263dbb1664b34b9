#!/usr/bin/env bash
# fill.sh PLUGIN: fuzzes on a small disk, before, while and after it is full.
plugin=$1
fuzz() {
  bufsmith fuzz --seed 1 --size 5 --jobs 1 --out disk/run \
    --load-pass-plugin "$plugin" --pipeline "plant{fault=$1}" "${@:2}"
}

mkdir disk
mount -t tmpfs -o size=8m tmpfs disk
fuzz segfault --runs 2
cp -r disk/run/findings before
# It fills up once the campaign has started.
(sleep 1 && exec timeout 60 sh -c 'while :; do cat /dev/zero >>disk/filler; done' 2>/dev/null) &
fuzz none --time 1m || echo "status $?"
kill $!
wait
diff -r before disk/run/findings
rm disk/filler
fuzz exit --runs 2
