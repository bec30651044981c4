import type { Diagnostic } from '../../formats/diagnostic.ts';
import type { Path } from '../../formats/path.ts';
import { platformFacts, platformOf } from '../../schemas/runs-on.ts';
import { userDataLimit } from '../../schemas/templating/clouds.ts';
import { badExpressions } from '../bad-expressions.ts';
import type { Rendering } from '../renderer.ts';
import type { Fleet } from './fleet.ts';
import { cloudOf, cloudWriters } from './platforms.ts';
import { hasTwoInstances } from './write.ts';

/** A rendering, with what its platform adds: the kind's `own` scripts and problems, and a limit on user data. */
export function withPlatformAdded(
  fleet: Fleet,
  chosenLimit: string | undefined,
  rendering: Rendering,
  own: Pick<Rendering, 'files' | 'diagnostics'>,
): Rendering {
  const id = platformOf(fleet.runsOn);
  if (!id) return rendering;
  const limit = userDataLimit(chosenLimit ?? platformFacts[id].cloud);
  return {
    ...rendering,
    files: [...rendering.files, ...own.files],
    machines: rendering.machines?.map((machine) => ({ ...machine, limit })),
    diagnostics: [
      ...rendering.diagnostics,
      ...instancesWithoutRows(fleet, rendering, ['runsOn', id]),
      ...cloudProblems(fleet),
      ...own.diagnostics,
    ],
  };
}

function instancesWithoutRows({ hasNodes }: Fleet, { machines = [] }: Rendering, path: Path): Diagnostic[] {
  if (hasNodes || machines.every(({ node }) => node === undefined)) return [];
  const message =
    "This config has several instances that aren't rows of the nodes table, and Runs on writes for only one.";
  return [{ severity: 'warning', code: 'platform-instances', message, path }];
}

function cloudProblems(fleet: Fleet): Diagnostic[] {
  const cloud = cloudOf(fleet);
  if (!cloud) return [];
  const path = ['runsOn', cloud];
  if (hasTwoInstances(fleet)) {
    const message =
      'The Terraform settings have an EC2 instance already, so no code is written for this one.';
    const fix = {
      title: 'Replace that instance',
      edits: [{ path: ['terraform', 'instance'], value: undefined }],
    };
    return [{ severity: 'warning', code: 'two-instances', message, path, fix }];
  }

  const { names } = cloudWriters[cloud];
  const problems = badExpressions(fleet.runsOn, 'current', ['runsOn']);
  for (const { name, node } of fleet.members.filter((member) => !names.pattern.test(member.name))) {
    const message = `This platform refuses "${name}" as a machine's name. It takes ${names.rule}.`;
    problems.push({
      severity: 'warning',
      code: 'machine-name',
      message,
      path: [...(node?.field ?? ['runsOn']), 'name'],
    });
  }
  return problems;
}
