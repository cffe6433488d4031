interface Image {
  /** What they depend on comes with them. */
  workspaces: string[];
  /** Other files that they read. */
  files: string[];
}

export const IMAGES: Record<string, Image> = {
  // Migrations and the staff command run from the API's image.
  api: {
    workspaces: ['apps/api', 'infra/migrate', 'infra/keys'],
    files: ['prisma', 'examples'],
  },
  worker: { workspaces: ['apps/worker'], files: [] },
  runner: { workspaces: ['apps/runner'], files: [] },
  web: { workspaces: ['apps/web'], files: ['docs'] },
};
