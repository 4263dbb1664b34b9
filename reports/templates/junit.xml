<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="bufsmith" tests="{{tests}}" failures="{{failures}}" errors="{{errors}}" time="{{seconds}}">
  <testsuite name="{{campaign}}" tests="{{tests}}" failures="{{failures}}" errors="{{errors}}" skipped="{{skips}}" time="{{seconds}}">
    <testcase classname="bufsmith" name="campaign" time="{{seconds}}">
      {{#error}}
      <error message="{{.}}"/>
      {{/error}}
      {{#skipped}}
      <skipped message="{{.}}"/>
      {{/skipped}}
      <system-out>{{totals}}</system-out>
    </testcase>
    {{#findings}}
    <testcase classname="bufsmith.{{pass}}" name="{{id}}" file="{{file}}">
      <failure type="{{kind}}" message="{{message}}">{{explanation}}
{{program}}
Cause: {{title}}
Hits: {{hits}}
{{#flaky}}
Flaky: it repeats in {{.}} of runs
{{/flaky}}
Run it again: {{command}}
</failure>
    </testcase>
    {{/findings}}
    {{#shared}}
    <testcase classname="bufsmith.{{pass}}" name="{{id}}" file="{{file}}">
      <skipped message="the baseline fails too: {{message}}"/>
    </testcase>
    {{/shared}}
  </testsuite>
</testsuites>
