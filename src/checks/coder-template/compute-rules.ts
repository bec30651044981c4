import type { Module } from '../../formats/hcl/module.ts';
import { referencesOf } from '../../formats/hcl/references.ts';
import { sourceOf } from '../../formats/hcl/values.ts';
import { getIn } from '../../formats/path.ts';
import { spanAt } from '../../formats/spans.ts';
import { setTo, toIdentifier } from '../../schemas/coder-template/common.ts';
import { completeRows, hasCompute, impliedValues } from '../../schemas/coder-template/wiring.ts';
import type { Rule } from '../rule.ts';
import { archSigns } from './machine-arch.ts';
import type { Subject } from './subject.ts';

export const agentArch: Rule<Subject> = {
  code: 'agent-arch',
  summary:
    "The agent's architecture isn't the machine's, so the agent's program can't run and it never connects.",
  fixes: "Gives the agent the machine's architecture, where the machine has only one.",
  check: ({ template, module }) =>
    completeRows(template, 'agents').flatMap(({ label, arch }, at) => {
      const signs = label !== undefined && typeof arch === 'string' ? archSigns(module, label) : [];
      const sign = signs.find((candidate) => candidate.arch !== arch);
      if (!sign) return [];
      const path = ['agents', at, 'arch'];
      const { file, line } = sign.block.file.place(sign.offset);
      const other = spanAt(sign.block.file.spans, sign.offset)?.path;
      return {
        message: `This agent is for ${arch}, but "${sign.value}" (${file}, line ${line}) makes the machine ${sign.arch}. The agent can't run there, and never connects.`,
        path,
        ...(other && { related: [other] }),
        ...(signs.every((each) => each.arch === sign.arch) && {
          fix: setTo(`Change to ${sign.arch}`, path, sign.arch),
        }),
      };
    }),
};

export const agentWiring: Rule<Subject> = {
  code: 'agent-wiring',
  summary:
    "The agent's operating system or authentication isn't what its compute gives it, so it never connects.",
  fixes: 'Lets the setting follow the compute.',
  check: ({ template, module }) =>
    (template.agents ?? []).flatMap((agent, at) => {
      const { os, auth = 'token' } = impliedValues(template, 'agents', agent);
      if (os === undefined) return [];
      // An instance can run any system from its own image, and can be handed the token in its user data.
      const { ec2 } = template.compute ?? {};
      const needs = {
        ...(ec2?.ami === undefined && { os }),
        ...(!(ec2 && usesToken(module, agent.label)) && { auth }),
      };
      return Object.entries(needs).flatMap(([key, needed]) => {
        const path = ['agents', at, key];
        const chosen = getIn(template, path);
        if (typeof chosen !== 'string' || chosen === needed) return [];
        const message = `This compute needs ${key} to be ${needed}. With ${chosen}, the agent never connects.`;
        return { message, path, related: [['compute']], fix: setTo('Follow the compute', path, undefined) };
      });
    }),
};

function usesToken({ blocks }: Module, agent = ''): boolean {
  const token = new RegExp(String.raw`\bcoder_agent\.${toIdentifier(agent)}(\[[^\]]*\]|\.\d+)?\.token\b`);
  return blocks.some((block) => token.test(sourceOf(block, block.file)));
}

export const idleAgent: Rule<Subject> = {
  code: 'idle-agent',
  summary: 'The compute runs another agent, and nothing runs this one, so Coder leaves it and its apps out.',
  check: ({ template, module }) => {
    if (!hasCompute(template)) return [];
    const users = module.blocks.filter(
      ({ name, labels: [type] }) => name !== 'module' && !/^coder_(app|script|env)$/.test(type ?? ''),
    );
    const used = users
      .flatMap(referencesOf)
      .flatMap(({ names }) => (names[0] === 'coder_agent' ? [names[1]] : []));
    const inModules = module.blocks.some(
      ({ name, body }) => name === 'module' && body.some((node) => /token|init_script/.test(node.name)),
    );
    const message =
      'Nothing runs this agent, so Coder leaves it and its apps out. Give its init_script and token to a resource in raw HCL.';
    return (template.agents ?? []).flatMap(({ label }, at) =>
      label === undefined || inModules || used.includes(label)
        ? []
        : [{ message, path: ['agents', at, 'label'] }],
    );
  },
};
