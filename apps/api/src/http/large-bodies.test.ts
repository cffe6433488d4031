import { IncomingMessage, ServerResponse } from 'node:http';
import { Socket } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LargeBodies } from './large-bodies.ts';

/** Requests of 5 MB, one for each letter, which names its company. */
function arrive(companies: string) {
  const bodies = new LargeBodies();
  const refused: number[] = [];
  const requests = Array.from(companies, (company, at) => {
    const request = new IncomingMessage(new Socket());
    request.headers['content-length'] = '5000000';
    bodies.takeTurn(company, request, new ServerResponse(request), () => refused.push(at));
    return request;
  });
  onTestFinished(() => requests.forEach(({ socket }) => socket.emit('close')));
  return {
    refused,
    complete: (at: number) => (requests[at]!.complete = true),
    /** Those that still wait are shown as dots. */
    read: () => requests.map((request, at) => (request.isPaused() ? '.' : companies[at])).join(''),
    close: (at: number) => requests[at]!.socket.emit('close'),
  };
}

test("a company's backlog delays no other company", () => {
  expect(arrive('aaaaaaaaaab').read()).toBe('aa........b');
});

test('all companies together have 40 MB, and freed room goes to the one that waited for it', () => {
  const { read, close } = arrive('aaabbccddef');
  expect(read()).toBe('aa.bbccdd..');
  close(9);
  close(0);
  expect(read()).toBe('aa.bbccdd.f');
  close(3);
  expect(read()).toBe('aaabbccdd.f');
});

test('a body that is slow to arrive is refused only while another company waits for its room', () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const [alone, crowded] = [arrive('aaabbccdd'), arrive('aabbccdde')];
  for (const at of [0, 1, 2, 3, 4, 5]) crowded.complete(at);

  vi.advanceTimersByTime(9999);
  expect(crowded.refused).toEqual([]);
  vi.advanceTimersByTime(1);
  expect([alone.refused, crowded.refused]).toEqual([[], [6, 7]]);
});
