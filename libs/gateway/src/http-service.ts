import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { TLSSocket } from 'node:tls';
import { promisify } from 'node:util';
import { brotliDecompress, unzip, zstdDecompress } from 'node:zlib';
import type { Authority } from './authority.ts';
import type { GatewayRequest, HttpReply } from './handler.ts';
import { beginExchange, type Traffic } from './traffic.ts';

const MAX_REQUEST_BYTES = 16 * 1024 * 1024;
const TLS_HANDSHAKE = 0x16;
const FRAMING_HEADERS = new Set(['connection', 'keep-alive', 'transfer-encoding']);
const DECOMPRESSORS = new Map<string, (body: Buffer, limit: { maxOutputLength: number }) => Promise<Buffer>>([
  ['gzip', promisify(unzip)],
  ['deflate', promisify(unzip)],
  ['br', promisify(brotliDecompress)],
  ['zstd', promisify(zstdDecompress)],
]);

/** Speaks HTTP/1.1, with or without TLS, as the caller's first byte shows. */
export class HttpService {
  readonly #traffic: Traffic;
  readonly #authority: Authority;
  readonly #server: Server;

  constructor(traffic: Traffic, authority: Authority) {
    this.#traffic = traffic;
    this.#authority = authority;
    // Closing an idle connection could race the caller's next request, and look like a fault that nobody planned.
    this.#server = createServer({ keepAliveTimeout: 0, maxHeaderSize: 64 * 1024 }, (request, response) => {
      this.#serve(request, response).catch(() => request.socket.destroy());
    });
  }

  accept(connection: Socket): void {
    connection.once('data', (first: Buffer) => {
      connection.pause().unshift(first);
      if (first[0] === TLS_HANDSHAKE) {
        this.#traffic.owing(() => this.#secure(connection)).catch(() => connection.destroy());
      } else {
        this.#server.emit('connection', connection);
        connection.resume();
      }
    });
  }

  async #secure(connection: Socket): Promise<void> {
    const secureContext = await this.#authority.contextFor('localhost');
    if (connection.destroyed) return;
    const socket = new TLSSocket(connection, {
      isServer: true,
      secureContext,
      ALPNProtocols: ['http/1.1'],
      SNICallback: (name, done) => {
        this.#traffic
          .owing(() => this.#authority.contextFor(name))
          .then((context) => done(null, context), done);
      },
    });
    socket.on('error', () => connection.destroy());
    this.#server.emit('connection', socket);
  }

  async #serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const traffic = this.#traffic;
    const connection = traffic.connectionOf(incoming.socket);
    if (!connection) return;
    const exchange = beginExchange(connection);
    response.once('close', () => exchange.end());

    const body = await traffic.read(incoming, MAX_REQUEST_BYTES, exchange);
    if (!body)
      return send(response, { status: 413, body: `A request holds at most ${MAX_REQUEST_BYTES} bytes.` });
    const request = await traffic.owing(() => describe(incoming, body)).catch(() => undefined);
    if (!request) return send(response, { status: 400, body: 'The address or the encoding cannot be read.' });

    const outcome = await traffic.decide(exchange, (handler) => handler.http?.(request, exchange));
    if (outcome.kind === 'answer') return traffic.owing(() => send(response, outcome));
    if (outcome.kind === 'cut') return traffic.owing(() => sendHalf(response, outcome));
    return traffic.break(connection, outcome);
  }
}

async function describe(incoming: IncomingMessage, sent: Buffer): Promise<GatewayRequest> {
  const protocol = incoming.socket instanceof TLSSocket ? 'https' : 'http';
  const headers = Object.fromEntries(
    Object.entries(incoming.headersDistinct).map(([name, values = []]) => [name, values.join(', ')]),
  );
  const target = incoming.url ?? '/';
  const { origin } = new URL(`${protocol}://${headers.host ?? 'localhost'}`);
  const url = new URL(target.startsWith('/') ? origin + target : target);

  let body = sent;
  const decompress = DECOMPRESSORS.get(headers['content-encoding'] ?? '');
  if (decompress) {
    body = await decompress(sent, { maxOutputLength: MAX_REQUEST_BYTES });
    delete headers['content-encoding'];
    headers['content-length'] = String(body.length);
  }
  return {
    protocol,
    host: url.hostname,
    port: Number(url.port || (protocol === 'https' ? 443 : 80)),
    method: incoming.method ?? 'GET',
    path: url.pathname + url.search,
    url: url.href,
    headers,
    body,
  };
}

function setHead(response: ServerResponse, { status, headers = {} }: HttpReply): void {
  response.statusCode = status;
  for (const [name, value] of Object.entries(headers)) {
    if (!FRAMING_HEADERS.has(name.toLowerCase())) response.setHeader(name, value);
  }
}

async function send(response: ServerResponse, reply: HttpReply): Promise<void> {
  const { body = '' } = reply;
  setHead(response, reply);
  if (typeof body === 'string' || body instanceof Uint8Array) {
    response.end(body);
  } else {
    response.flushHeaders();
    await pipeline(body, response);
  }
}

async function sendHalf(response: ServerResponse, reply: HttpReply): Promise<void> {
  const { body = '' } = reply;
  const whole = await buffer(Readable.from(body instanceof Uint8Array ? [body] : body));
  setHead(response, reply);
  // Even an empty answer must be seen to lack its end.
  response.setHeader('content-length', Math.max(whole.length, 1));
  response.flushHeaders();
  response.write(whole.subarray(0, Math.floor(whole.length / 2)), () => response.socket?.end());
}
