about: In a source's pattern, `.` and `$` stop before a CRLF.
config:
- source: {file: build.env, options: {pattern: '(?m)^TAG=(.*)$'}}
  targets: [{select: {}, fieldPaths: [data.tag]}]
files: {build.env: "PORT=80\r\nTAG=v1.4\r\nLAST=1\r\n"}
input: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: c}
  data:
    tag: unset
    ini: "a=1\r\nb=\r\nc=3\nd=4\r\n"
edits: {unset: v1.4}
---
about: A target keeps each line's own ending.
config:
- sourceValue: z
  targets: [{select: {}, fieldPaths: [data.ini], options: {pattern: '(?m)=(.*)$'}}]
edits: {'a=1\r\nb=\r\nc=3\nd=4\r\n': 'a=z\r\nb=z\r\nc=z\nd=z\r\n'}
---
about: A pattern's LF takes the whole CRLF.
config:
- sourceValue: ';'
  targets: [{select: {}, fieldPaths: [data.ini], options: {pattern: '1(\n)b'}}]
edits: {'1\r\nb': '1;b'}
---
about: A pattern that allows for a CR still leaves it out of the value.
config:
- sourceValue: z
  targets: [{select: {}, fieldPaths: [data.ini], options: {pattern: '(?m)^d=(.*)\r?$'}}]
edits: {d=4: d=z}
---
about: A pattern that needs a CR finds it.
config:
- sourceValue: ''
  targets: [{select: {}, fieldPaths: [data.ini], options: {pattern: '\r'}}]
edits: {'\r': ''}
