{{- range $part := list "api" "worker" "web" "runner" }}
{{- $this := dict "root" $ "part" $part }}
{{- $own := get $.Values $part }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "rulehold.metadata" $this | nindent 2 }}
spec:
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  selector:
    matchLabels:
      {{- include "rulehold.selector" $this | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "rulehold.selector" $this | nindent 8 }}
    spec:
      {{- include "rulehold.pod" $this | nindent 6 }}
      # The longest critique takes 120 s.
      terminationGracePeriodSeconds: 140
      {{- if eq $part "runner" }}
      runtimeClassName: {{ $own.runtimeClassName }}
      {{- if not $own.privileged }}
      # Kubernetes allows an unmasked /proc only in a user namespace.
      hostUsers: false
      {{- end }}
      {{- end }}
      nodeSelector: {{ toJson $own.nodeSelector }}
      tolerations: {{ toJson $own.tolerations }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "rulehold.selector" $this | nindent 14 }}
      containers:
        - name: {{ $part }}
          image: {{ include "rulehold.image" $this }}
          {{- include "rulehold.environment" $this | trim | nindent 10 }}
          resources: {{ toJson $own.resources }}
          securityContext:
            {{- include "rulehold.containerSecurity" $this | nindent 12 }}
          {{- if ne $part "runner" }}
          ports:
            - { name: http, containerPort: {{ include "rulehold.port" $this }} }
          {{- $alive := eq $part "web" | ternary "/sign-in" "/healthz" }}
          startupProbe:
            httpGet: { port: http, path: {{ $alive }} }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { port: http, path: {{ $alive }} }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { port: http, path: {{ eq $part "web" | ternary "/sign-in" "/readyz" }} }
            periodSeconds: 2
            timeoutSeconds: 5
          {{- end }}
          {{- if eq $part "web" }}
          # Requests still come until the ingress has heard that the pod is going. The API waits by itself.
          lifecycle:
            preStop:
              sleep: { seconds: 5 }
          {{- end }}
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
            {{- if eq $part "runner" }}
            - { name: work, mountPath: /var/lib/rulehold }
            {{- end }}
      volumes:
        - name: tmp
          emptyDir: { sizeLimit: 1Gi }
        {{- if eq $part "runner" }}
        - name: work
          emptyDir: { sizeLimit: {{ $own.diskSize }} }
        {{- end }}
{{- end }}
