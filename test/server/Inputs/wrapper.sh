#!/usr/bin/env bash
# Runs the tool that its first argument names.
exec "$@"
