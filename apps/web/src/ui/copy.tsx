import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { Button } from './button';
import { shortId } from './format';

export async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast.success('Copied');
  } catch {
    toast.error('The browser would not copy. Select the text and copy it by hand.');
  }
}

/** `short` is for a table's cell. The whole id is still what is copied. */
export function CopyId({ id, short }: { id: string; short?: boolean }): ReactNode {
  return (
    <button
      type="button"
      title={`Copy ${id}`}
      onClick={() => void copy(id)}
      className="group inline-flex min-h-6 max-w-full items-center gap-1.5 rounded font-mono text-xs text-muted select-text hover:text-ink"
    >
      <span className="sr-only select-none">Copy</span>
      <span className="truncate">{short ? shortId(id) : id}</span>
      <Copy className="size-3 opacity-50 group-hover:opacity-100" />
    </button>
  );
}

/** Code or a user's text, shown as text. `label` names it for screen readers. */
export function CodeBlock({ label, children }: { label: string; children: string }): ReactNode {
  return (
    <div className="relative min-w-0 rounded-lg border bg-canvas">
      <pre
        role="group"
        aria-label={label}
        tabIndex={0}
        className="max-h-96 overflow-auto rounded-lg p-3 pr-11 font-mono text-xs leading-relaxed whitespace-pre-wrap wrap-anywhere"
      >
        {children}
      </pre>
      <Button
        variant="ghost"
        size="small"
        aria-label={`Copy: ${label}`}
        className="absolute top-1.5 right-1.5"
        onClick={() => void copy(children)}
      >
        <Copy />
      </Button>
    </div>
  );
}

export function JsonBlock({ label, value }: { label: string; value: unknown }): ReactNode {
  return <CodeBlock label={label}>{JSON.stringify(value ?? null, null, 2)}</CodeBlock>;
}
