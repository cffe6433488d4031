# From the repository's root: docker build -f infra/images/Dockerfile --target api -t rulehold/api .
# The targets are api, worker, runner and web.
ARG NODE_IMAGE=node:24-trixie-slim

# Only what npm reads, so that a change to the source installs nothing anew.
FROM ${NODE_IMAGE} AS manifests
WORKDIR /source
COPY . .
RUN find . -type f ! -name package.json ! -name package-lock.json ! -name .npmrc -delete \
  && find . -type d -empty -delete

FROM ${NODE_IMAGE} AS source
WORKDIR /source
COPY --from=manifests /source .
RUN npm ci
COPY . .
# A checkout may be readable by its owner alone, and the images do not run as the owner of their files.
RUN find . -name node_modules -prune -o ! -type l -exec chmod a+rX {} + \
  && node infra/build/src/main.ts --only=prisma,servers

FROM source AS api-files
RUN node infra/images/src/main.ts api /app

FROM source AS worker-files
RUN node infra/images/src/main.ts worker /app

FROM source AS runner-files
RUN node infra/images/src/main.ts runner /app

FROM source AS web-files
RUN node infra/build/src/main.ts --only=web
RUN node infra/images/src/main.ts web /app

# The files belong to root, and /tmp is all that the processes write to.
FROM ${NODE_IMAGE} AS base
ENV NODE_ENV=production NEXT_TELEMETRY_DISABLED=1 HOME=/tmp
RUN install -d -o 1000 -g 1000 /var/lib/rulehold
WORKDIR /app
USER 1000:1000

FROM base AS api
COPY --from=api-files /app /app
ENV PORT=4000 MALLOC_ARENA_MAX=2
EXPOSE 4000
CMD ["node", "--max-semi-space-size=8", "--heap-growing-percent=30", "apps/api/dist/main.js"]

FROM base AS worker
COPY --from=worker-files /app /app
ENV PORT=4001 MALLOC_ARENA_MAX=2
EXPOSE 4001
CMD ["node", "--max-semi-space-size=8", "--heap-growing-percent=30", "apps/worker/dist/main.js"]

FROM base AS web
COPY --from=web-files /app /app
ENV PORT=3000
EXPOSE 3000
CMD ["node", "node_modules/next/dist/bin/next", "start", "apps/web"]

# The sandbox, and the toolchains and stores of the projects that run in it.
FROM base AS runner
USER root
# The compilers are for packages with native parts. Debian keeps the Postgres server off the PATH.
RUN apt-get update \
  && apt-get install -y --no-install-recommends bubblewrap ca-certificates g++ git golang-go iproute2 make \
    postgresql python3 python3-dev python3-pip python3-venv util-linux valkey-server \
  && ln -s /usr/lib/postgresql/*/bin/postgres /usr/local/bin/ \
  && pip install --break-system-packages --no-cache-dir uv==0.12.21 \
  && rm -rf /var/lib/apt/lists/*
COPY --from=runner-files /app /app
ENV RULEHOLD_RUNNER_DIR=/var/lib/rulehold
USER 1000:1000
CMD ["node", "apps/runner/src/main.ts"]
