#!/usr/bin/env node
import { createRequire } from 'node:module';

// Scripts run the command by this file's path too: `node dist/node/kindling.js`.
createRequire(import.meta.url)('./kindling.cjs');
