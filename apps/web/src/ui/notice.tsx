import { Info } from 'lucide-react';
import type { ReactNode } from 'react';
import { cx } from './cx';
import { TONES, type Tone } from './tones';

interface NoticeProps {
  tone: Tone;
  title?: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone, title, action, children }: NoticeProps): ReactNode {
  const { icon, text, background } = TONES[tone];
  // An empty circle before a sentence reads as a radio button.
  const Icon = tone === 'neutral' ? Info : icon;
  return (
    <div
      role={tone === 'bad' ? 'alert' : 'status'}
      className={cx('flex gap-2.5 rounded-lg px-3 py-2.5', background)}
    >
      <Icon className={cx('mt-0.5', text)} />
      <div className="grid min-w-0 flex-1 gap-0.5 wrap-anywhere">
        {title && <p className="font-medium">{title}</p>}
        {children && <div>{children}</div>}
        {action && <div className="mt-1.5 flex flex-wrap gap-2">{action}</div>}
      </div>
    </div>
  );
}
