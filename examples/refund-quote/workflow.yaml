# yaml-language-server: $schema=../../apps/cli/workflow.schema.json
name: refund-quote
description: Works out the refund for a return, and has a person approve it.

inputs:
  price: number
  is_damaged: boolean

steps:
  - id: quote
    run: node quote.mjs
    files: [quote.mjs]
    in: { price: inputs.price, is_damaged: inputs.is_damaged }
    out: { dollars: number, message: text }
    checks:
      - { output: message, rule: { family: forbid, phrases: [guarantee] } }

  - id: approve
    ask: 'Refund ${{dollars}} for this return?'
    in: { dollars: quote.dollars, message: quote.message }
    out: { approved: boolean }

outputs:
  dollars: quote.dollars
  approved: approve.approved
