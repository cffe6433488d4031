{{/* Each of these takes (dict "root" $ "part" NAME). */}}

{{- define "rulehold.name" -}}
{{ .root.Release.Name | trunc 50 | trimSuffix "-" }}-{{ .part }}
{{- end }}

{{- define "rulehold.selector" -}}
app.kubernetes.io/name: rulehold
app.kubernetes.io/instance: {{ .root.Release.Name }}
app.kubernetes.io/component: {{ .part }}
{{- end }}

{{- define "rulehold.metadata" -}}
name: {{ include "rulehold.name" . }}
labels:
  {{- include "rulehold.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ .root.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ .root.Release.Service }}
{{- end }}

{{- define "rulehold.image" -}}
{{ .root.Values.image.registry }}/{{ .part }}:{{ .root.Values.image.tag | default .root.Chart.AppVersion }}
{{- end }}

{{- define "rulehold.pod" -}}
automountServiceAccountToken: false
enableServiceLinks: false
{{- if and .root.Values.serviceAccountName (has .part (list "api" "worker")) }}
serviceAccountName: {{ .root.Values.serviceAccountName }}
{{- end }}
securityContext:
  runAsNonRoot: true
  runAsUser: 1000
  runAsGroup: 1000
  fsGroup: 1000
{{- with .root.Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ . }}
  {{- end }}
{{- end }}
{{- end }}

{{/* A runner's sandbox needs namespaces and a fresh /proc, which the default profiles forbid. */}}
{{- define "rulehold.containerSecurity" -}}
readOnlyRootFilesystem: true
capabilities:
  drop: [ALL]
{{- if ne .part "runner" }}
allowPrivilegeEscalation: false
seccompProfile: { type: RuntimeDefault }
{{- else if .root.Values.runner.privileged }}
privileged: true
{{- else }}
allowPrivilegeEscalation: false
procMount: Unmasked
seccompProfile: { type: Unconfined }
appArmorProfile: { type: Unconfined }
{{- end }}
{{- end }}

{{- define "rulehold.port" -}}
{{ get (dict "api" 4000 "worker" 4001 "web" 3000) .part }}
{{- end }}

{{- define "rulehold.runnerToken" -}}
- name: RULEHOLD_RUNNER_TOKEN
  valueFrom:
    secretKeyRef:
      name: {{ .root.Values.existingSecrets.runner }}
      key: RULEHOLD_RUNNER_TOKEN
{{- end }}

{{- define "rulehold.environment" -}}
{{- $values := .root.Values }}
{{- $plain := dict "RULEHOLD_API_URL" (printf "http://%s:4000" (include "rulehold.name" (dict "root" .root "part" "api"))) }}
{{- if eq .part "runner" }}
{{- $plain = merge $plain $values.runner.settings }}
{{- else if ne .part "web" }}
{{- $plain = dict
  "RULEHOLD_API_URL" $values.apiUrl
  "RULEHOLD_WEB_URL" $values.webUrl
  "RULEHOLD_MAIL_FROM" $values.mailFrom
  "RULEHOLD_TRUSTED_PROXIES" 1
  "RULEHOLD_S3_BUCKET" $values.storage.bucket
  "RULEHOLD_S3_REGION" $values.storage.region
  "RULEHOLD_S3_ENDPOINT" $values.storage.endpoint
  "OTEL_EXPORTER_OTLP_ENDPOINT" $values.otlpEndpoint }}
{{- $plain = mergeOverwrite $plain $values.settings -}}
envFrom:
  - secretRef:
      name: {{ $values.existingSecrets.app }}
{{- end }}
env:
  {{- range $name, $value := $plain }}
  - name: {{ $name }}
    value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}
  {{- end }}
  {{- if has .part (list "api" "runner") }}
  {{- include "rulehold.runnerToken" . | nindent 2 }}
  {{- end }}
{{- end }}
