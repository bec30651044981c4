import { addIgnitionCommand } from './ignition.ts';
import { runProgram } from './program.ts';

// Scripts run this command once for each file, so it has a bundle of its own, with only what it uses.
runProgram([addIgnitionCommand]);
