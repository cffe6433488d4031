import { json } from 'node:stream/consumers';

const RESTOCKING_FEE = 8;

const item = await json(process.stdin);
const fee = RESTOCKING_FEE;
const dollars = item.price - fee;
const state = item.is_damaged ? 'damaged' : 'unused';
console.log(JSON.stringify({ dollars, message: `We will refund $${dollars} for your ${state} item.` }));
