# The whole product on one machine, with production settings. First: sh infra/compose/make-env.sh > .env
# docs/hosting.md has the steps.
name: rulehold

x-service: &service
  restart: unless-stopped
  # Docker's default keeps every line for ever.
  logging: { driver: local }

x-locked-down: &locked-down
  <<: *service
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']

x-settings: &settings
  DATABASE_URL: postgresql://rulehold_login:${APP_DATABASE_PASSWORD:?run infra/compose/make-env.sh}@postgres/rulehold
  REDIS_URL: redis://:${REDIS_PASSWORD:?}@redis:6379
  SMTP_URL: ${SMTP_URL:-smtp://mail:1025}
  RULEHOLD_MAIL_FROM: ${RULEHOLD_MAIL_FROM:-Rulehold <rulehold@localhost>}
  RULEHOLD_API_URL: ${RULEHOLD_API_URL:-http://localhost:4000}
  RULEHOLD_WEB_URL: ${RULEHOLD_WEB_URL:-http://localhost:3000}
  RULEHOLD_SEALING_KEYS: ${RULEHOLD_SEALING_KEYS:?}
  RULEHOLD_AUTH_SECRET: ${RULEHOLD_AUTH_SECRET:?}
  RULEHOLD_S3_ENDPOINT: http://storage:8333
  RULEHOLD_S3_BUCKET: rulehold
  RULEHOLD_S3_ACCESS_KEY_ID: rulehold
  RULEHOLD_S3_SECRET_ACCESS_KEY: ${STORAGE_SECRET:?}
  OTEL_EXPORTER_OTLP_ENDPOINT: http://collector:4318

x-server: &server
  <<: *locked-down
  environment: *settings
  # For optional settings, such as Stripe's and the judge's.
  env_file: [{ path: settings.env, required: false }]
  stop_grace_period: 140s
  depends_on:
    migrate: { condition: service_completed_successfully }
    bucket: { condition: service_completed_successfully }
    redis: { condition: service_started }
  healthcheck:
    test:
      - CMD
      - node
      - -e
      - fetch('http://127.0.0.1:' + process.env.PORT + '/readyz').then(({ ok }) => process.exit(Number(!ok)))
    interval: 10s
    start_period: 60s

services:
  migrate:
    <<: *locked-down
    build: { context: ., dockerfile: infra/images/Dockerfile, target: api }
    restart: 'no'
    command: [node, infra/migrate/src/main.ts]
    environment:
      RULEHOLD_OWNER_DATABASE_URL: postgresql://rulehold:${OWNER_DATABASE_PASSWORD:?}@postgres/rulehold
      DATABASE_URL: postgresql://rulehold_login:${APP_DATABASE_PASSWORD:?}@postgres/rulehold
    networks: [stores]
    depends_on:
      postgres: { condition: service_healthy }

  api:
    <<: *server
    build: { context: ., dockerfile: infra/images/Dockerfile, target: api }
    environment:
      <<: *settings
      RULEHOLD_OPERATOR_KEY: ${RULEHOLD_OPERATOR_KEY:-}
      RULEHOLD_RUNNER_TOKEN: ${RULEHOLD_RUNNER_TOKEN:?}
    ports: ['127.0.0.1:4000:4000']
    networks: [stores, front, runners]

  worker:
    <<: *server
    build: { context: ., dockerfile: infra/images/Dockerfile, target: worker }
    networks: [stores, front]

  web:
    <<: *locked-down
    build: { context: ., dockerfile: infra/images/Dockerfile, target: web }
    environment:
      RULEHOLD_API_URL: http://api:4000
    ports: ['127.0.0.1:3000:3000']
    networks: [front]
    depends_on: [api]

  runner:
    <<: *locked-down
    build: { context: ., dockerfile: infra/images/Dockerfile, target: runner }
    # Docker's default profiles forbid the namespaces of the sandbox, which has a seccomp filter of its own.
    security_opt:
      - no-new-privileges:true
      - seccomp=infra/images/runner-seccomp.json
      - apparmor=unconfined
      - systempaths=unconfined
    environment:
      RULEHOLD_API_URL: http://api:4000
      RULEHOLD_RUNNER_TOKEN: ${RULEHOLD_RUNNER_TOKEN:?}
    # For optional settings, such as a private package registry.
    env_file: [{ path: runner.env, required: false }]
    volumes: ['runner:/var/lib/rulehold']
    networks: [runners]
    mem_limit: 6g
    pids_limit: 4096
    depends_on: [api]

  postgres:
    <<: *service
    image: postgres:18
    command: [postgres, -c, max_connections=300, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: rulehold
      POSTGRES_PASSWORD: ${OWNER_DATABASE_PASSWORD:?}
    volumes: ['postgres:/var/lib/postgresql']
    networks: [stores]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=rulehold]
      interval: 2s
      retries: 30

  redis:
    <<: *service
    image: valkey/valkey:9
    command: [valkey-server, --save, '', --maxmemory-policy, noeviction, --requirepass, '${REDIS_PASSWORD:?}']
    networks: [stores]

  storage:
    <<: *service
    image: chrislusf/seaweedfs:4.18
    # It stores its own address, so it is given a name that outlives the container.
    command: [server, -s3, -dir=/data, -ip=storage, -ip.bind=0.0.0.0, -master.volumePreallocate=false]
    environment:
      AWS_ACCESS_KEY_ID: rulehold
      AWS_SECRET_ACCESS_KEY: ${STORAGE_SECRET:?}
    volumes: ['storage:/data']
    networks: [stores]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:8333/healthz']
      interval: 2s
      retries: 60

  bucket:
    image: chrislusf/seaweedfs:4.18
    entrypoint: [sh, -c, 'echo s3.bucket.create -name rulehold | weed shell -master storage:9333']
    networks: [stores]
    depends_on:
      storage: { condition: service_healthy }

  # Catches mail and shows it at http://localhost:8025. Set SMTP_URL in .env to send it for real.
  mail:
    <<: *service
    image: axllent/mailpit:v1.27
    ports: ['127.0.0.1:8025:8025']
    networks: [front]

  collector:
    <<: *service
    image: otel/opentelemetry-collector-contrib:0.140.0
    volumes: ['./infra/monitoring/collector.yaml:/etc/otelcol-contrib/config.yaml:ro']
    ports: ['127.0.0.1:8889:8889']
    networks: [front]

networks:
  stores: { internal: true }
  front: {}
  runners: {}

volumes:
  postgres: {}
  storage: {}
  runner: {}
