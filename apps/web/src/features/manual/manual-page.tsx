import Link from 'next/link';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import Markdown, { type Components, defaultUrlTransform } from 'react-markdown';
import rehypeSlug from 'rehype-slug';
import remarkGfm from 'remark-gfm';
import { Logo } from '@/shell/logo';
import { readIndex, readManualFile, titleOf, type Chapter } from './manual-files';

const PROSE = [
  'grid min-w-0 content-start gap-4 text-[0.9375rem] leading-relaxed wrap-break-word *:min-w-0',
  '[&_h1]:text-2xl [&_h2]:mt-6 [&_h2]:text-lg [&_h3]:mt-2 [&_:is(h1,h2,h3,h4)]:font-semibold',
  '[&_ol]:list-decimal [&_ul]:list-disc [&_:is(ol,ul)]:pl-5 [&_li]:my-1',
  '[&_code]:font-mono [&_code]:text-[0.85em] [&_:not(pre)>code]:rounded [&_:not(pre)>code]:bg-subtle [&_:not(pre)>code]:px-1',
  '[&_:is(th,td)]:border-b [&_:is(th,td)]:py-2 [&_:is(th,td)]:pr-4 [&_:is(th,td)]:text-left [&_td]:align-top',
  '[&_img]:rounded-lg [&_img]:border',
].join(' ');

const COMPONENTS: Components = {
  // The manual also links to files of the repository, which are not served here.
  a: ({ href, children }) =>
    href ? (
      <a className="link" href={href}>
        {children}
      </a>
    ) : (
      children
    ),
  pre: ({ children }) => (
    <pre tabIndex={0} className="overflow-x-auto rounded-lg border bg-canvas p-3">
      {children}
    </pre>
  ),
  table: ({ children }) => (
    <div tabIndex={0} className="overflow-x-auto">
      <table className="w-full text-sm">{children}</table>
    </div>
  ),
};

function addressOf(link: string): string {
  if (link.startsWith('../')) return '';
  if (link.startsWith('images/')) return `/docs/raw/${link}`;
  return defaultUrlTransform(link.replace(/^([\w-]+)\.md(?=#|$)/, '/docs/$1'));
}

async function PageTitle({ file }: { file: string }): Promise<ReactNode> {
  return titleOf((await readManualFile(file))?.toString() ?? '') ?? file;
}

function Contents({ chapters, current }: { chapters: Chapter[]; current: string }): ReactNode {
  return (
    <nav aria-label="Pages of the manual" className="grid content-start gap-4 max-md:hidden">
      {chapters.map(({ title, pages }) => (
        <div key={title} className="grid">
          <p className="px-2 pb-1 font-medium">{title}</p>
          {pages.map(({ file, job }) => (
            <Link
              key={file}
              href={addressOf(file)}
              title={job}
              prefetch={false}
              aria-current={file === current ? 'page' : undefined}
              className="rounded-md px-2 py-1 text-muted hover:text-ink aria-[current=page]:bg-subtle aria-[current=page]:text-ink"
            >
              <PageTitle file={file} />
            </Link>
          ))}
        </div>
      ))}
    </nav>
  );
}

export async function ManualPage({ params }: { params: Promise<{ page?: string }> }): Promise<ReactNode> {
  const { page = 'INDEX' } = await params;
  const text = (await readManualFile(`${page}.md`))?.toString();
  if (text === undefined) notFound();

  const title = titleOf(text) ?? page;
  return (
    <div className="mx-auto grid max-w-6xl grid-cols-1 gap-8 px-4 py-6 md:grid-cols-[13rem_minmax(0,1fr)]">
      <title>{`${title} · Rulehold`}</title>
      <header className="flex items-center gap-4 border-b pb-4 md:col-span-2">
        <Link
          href="/docs"
          prefetch={false}
          className="mr-auto flex items-center gap-2 text-base font-semibold tracking-tight"
        >
          <Logo /> Rulehold manual
        </Link>
        <a className="link max-sm:hidden" href={`/docs/raw/${page}.md`}>
          As Markdown
        </a>
        <Link className="link" href="/" prefetch={false}>
          Open the app
        </Link>
      </header>
      <Contents chapters={await readIndex()} current={`${page}.md`} />
      <main className={PROSE}>
        <Markdown
          remarkPlugins={[remarkGfm]}
          rehypePlugins={[rehypeSlug]}
          components={COMPONENTS}
          urlTransform={addressOf}
        >
          {text}
        </Markdown>
      </main>
    </div>
  );
}
