import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { Button } from './button';

function Heading({ title }: { title: ReactNode }): ReactNode {
  return (
    <div className="flex items-start justify-between gap-3">
      <Primitive.Title className="text-base font-semibold wrap-anywhere">{title}</Primitive.Title>
      <Primitive.Close asChild>
        <Button variant="ghost" size="small" aria-label="Close" className="-mr-2">
          <X />
        </Button>
      </Primitive.Close>
    </div>
  );
}

export interface DialogProps {
  /** The button that opens it. */
  trigger: ReactNode;
  title: string;
  description: ReactNode;
  /** Mounted afresh each time it opens. */
  children: (close: () => void) => ReactNode;
}

export function Dialog({ trigger, title, description, children }: DialogProps): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <Primitive.Root open={isOpen} onOpenChange={setIsOpen}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 flex items-start justify-center overflow-y-auto bg-scrim p-4 sm:pt-[10dvh]">
          <Primitive.Content
            // A stray click must not throw away what was typed.
            onInteractOutside={(event) => event.preventDefault()}
            className="grid w-full max-w-lg grid-cols-1 gap-4 rounded-xl border bg-surface p-5 shadow-xl"
          >
            <div>
              <Heading title={title} />
              <Primitive.Description className="text-muted wrap-anywhere">
                {description}
              </Primitive.Description>
            </div>
            {children(() => setIsOpen(false))}
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

/** Details beside a list that stays in view and in use. Render it only while something is open. */
export function SidePanel({
  title,
  onClose,
  children,
}: {
  title: ReactNode;
  onClose: () => void;
  children: ReactNode;
}): ReactNode {
  const [opener] = useState(() => document.activeElement);
  return (
    <Primitive.Root open modal={false} onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Content
          aria-describedby={undefined}
          onInteractOutside={(event) => event.preventDefault()}
          onOpenAutoFocus={(event) => {
            event.preventDefault();
            (event.target as HTMLElement).focus();
          }}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          className="fixed inset-y-0 right-0 z-30 grid w-full max-w-xl auto-rows-max grid-cols-1 content-start gap-5 overflow-y-auto border-line-strong sm:border-l bg-surface p-5 shadow-xl outline-none"
        >
          <Heading title={title} />
          {children}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
