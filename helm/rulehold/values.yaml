# Postgres, Redis, object storage and SMTP are yours to bring. docs/hosting.md has the steps.

image:
  # The images are REGISTRY/api, /worker, /runner and /web. Required.
  registry: ''
  # The chart's appVersion, if empty.
  tag: ''
  pullSecrets: []

# Where people and agents reach the two. Required.
webUrl: ''
apiUrl: ''
mailFrom: ''

# Secrets that you made beforehand. Their keys are the names of variables.
existingSecrets:
  # For the API and the worker: DATABASE_URL, REDIS_URL, SMTP_URL, RULEHOLD_SEALING_KEYS, RULEHOLD_AUTH_SECRET,
  # and any other secret setting.
  app: rulehold-app
  # For the migration job only: RULEHOLD_OWNER_DATABASE_URL.
  owner: rulehold-owner
  # For the API and the runners: RULEHOLD_RUNNER_TOKEN.
  runner: rulehold-runner

storage:
  # Required.
  bucket: ''
  region: us-east-1
  # For an S3-compatible store other than AWS.
  endpoint: ''

# A service account for the API and the worker, to reach the bucket by a cloud's workload identity and with no key.
serviceAccountName: ''

# Where traces and metrics go, over OTLP/HTTP. Workers and runners scale on those metrics.
otlpEndpoint: ''

# More variables for the API and the worker that are not secret.
settings: {}

ingress:
  enabled: true
  className: ''
  annotations: {}
  tlsSecret: ''

api:
  resources:
    requests: { cpu: 500m, memory: 384Mi }
    limits: { memory: 1Gi }
  nodeSelector: {}
  tolerations: []
  autoscaling: { min: 2, max: 20, cpuPercent: 70 }

web:
  resources:
    requests: { cpu: 100m, memory: 192Mi }
    limits: { memory: 512Mi }
  nodeSelector: {}
  tolerations: []
  autoscaling: { min: 2, max: 6, cpuPercent: 70 }

# `metric` is an external metric, which an adapter such as prometheus-adapter must serve.
worker:
  resources:
    requests: { cpu: 500m, memory: 384Mi }
    limits: { memory: 1Gi }
  nodeSelector: {}
  tolerations: []
  autoscaling: { min: 2, max: 20, cpuPercent: 70, metric: rulehold_queue_waiting, waitingPerPod: 50 }

runner:
  # Runners run customers' code, so each pod gets a kernel of its own, on nodes that run nothing else.
  runtimeClassName: kata
  # The sandbox mounts a /proc of its own, which Kubernetes allows in a user namespace or a privileged container.
  # Kata has no user namespaces for pods, so it needs `true`. Set that only for a virtual-machine runtime whose
  # handler has `privileged_without_host_devices`. The process is user 1000 either way.
  privileged: false
  resources:
    requests: { cpu: '2', memory: 4Gi }
    limits: { memory: 8Gi }
  nodeSelector: { rulehold/pool: runners }
  tolerations: [{ key: rulehold/pool, value: runners, effect: NoSchedule }]
  autoscaling: { min: 1, max: 20, metric: rulehold_trials_waiting, waitingPerPod: 8 }
  diskSize: 20Gi
  settings: {}

networkPolicy:
  enabled: true
  # The namespace of the ingress controller.
  ingressNamespace: ingress-nginx
  # Egress rules, as in a NetworkPolicy, to Postgres, Redis, object storage, SMTP and the collector.
  # They apply to the API and the worker, which may otherwise reach only DNS and public HTTPS.
  stores:
    - ports:
        - { port: 5432 }
        - { port: 6379 }
        - { port: 465 }
        - { port: 587 }
        - { port: 4318 }
  # More egress rules for runners, such as to a private package registry.
  registries: []
