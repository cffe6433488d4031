'use client';

import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Toaster } from 'sonner';
import { ApiError } from '@/api';

function isWorthRetrying(failures: number, error: Error): boolean {
  return failures < 2 && error instanceof ApiError && error.code === 'UNAVAILABLE';
}

export function Providers({ children }: { children: ReactNode }): ReactNode {
  const [cache] = useState(
    () =>
      new QueryClient({
        defaultOptions: {
          queries: { retry: isWorthRetrying, networkMode: 'always' },
          mutations: { networkMode: 'always' },
        },
      }),
  );
  return (
    <QueryClientProvider client={cache}>
      {children}
      <Toaster
        position="bottom-center"
        toastOptions={{ className: 'border-line-strong! bg-surface! font-sans text-ink! transition-none!' }}
      />
    </QueryClientProvider>
  );
}
