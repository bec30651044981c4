import type { Diagnostic } from '../../../formats/diagnostic.ts';
import type { Path } from '../../../formats/path.ts';
import { type PlatformId, platformFacts, platformOf, systemIn } from '../../../schemas/ignition/runs-on.ts';
import { variantOf } from '../../../schemas/ignition/source.ts';
import { userDataLimit } from '../../../schemas/templating/clouds.ts';
import { badExpressions } from '../../bad-expressions.ts';
import type { RenderedFile, Rendering } from '../../renderer.ts';
import type { IgnitionResource } from '../resource/parts.ts';
import { cloudFileOf, type Fleet, fleetOf, systemNames } from './fleet.ts';
import { cloudOf, cloudWriters, platformScripts } from './platforms.ts';
import { diskOf } from './scripts/script.ts';
import { hasTwoInstances } from './write.ts';

/** A rendering, with what its platform adds: scripts, problems, and a limit on user data. */
export function onPlatform(
  resource: IgnitionResource,
  sources: readonly RenderedFile[],
  rendering: Rendering,
): Rendering {
  const { values } = resource;
  const id = platformOf(values.runsOn);
  if (!id) return rendering;
  const at = ['runsOn', id];
  if (!systemIn(values)) {
    const message = `Runs on knows the images of Flatcar and Fedora CoreOS, and this config is for ${variantOf(values)?.label}.`;
    const problem: Diagnostic = { severity: 'error', code: 'platform-system', message, path: at };
    return { ...rendering, diagnostics: [...rendering.diagnostics, problem] };
  }

  const fleet = fleetOf(resource);
  const limit = userDataLimit(values.cloud ?? platformFacts[id].cloud);
  return {
    ...rendering,
    files: [...rendering.files, ...platformScripts(resource)],
    machines: rendering.machines?.map((machine) => ({ ...machine, limit })),
    diagnostics: [
      ...rendering.diagnostics,
      ...instancesWithoutRows(fleet, rendering, at),
      ...flatcarLimits(resource, fleet, id),
      ...cloudProblems(resource, fleet, sources),
    ],
  };
}

function instancesWithoutRows({ hasNodes }: Fleet, { machines = [] }: Rendering, path: Path): Diagnostic[] {
  if (hasNodes || machines.every(({ node }) => node === undefined)) return [];
  const message =
    "This config has several instances that aren't rows of the nodes table, and Runs on writes for only one.";
  return [{ severity: 'warning', code: 'platform-instances', message, path }];
}

function flatcarLimits({ values }: IgnitionResource, fleet: Fleet, id: PlatformId): Diagnostic[] {
  if (fleet.system !== 'flatcar') return [];
  const advice = (message: string): Diagnostic[] => [
    { severity: 'advice', code: 'platform-limit', message, path: ['runsOn', id] },
  ];
  if (id === 'iso')
    return advice(
      "Flatcar's ISO can't hold a config. The script downloads it, and prints the way to install.",
    );
  if (id === 'ipxe' && (values.runsOn?.ipxe?.disk || fleet.members.some(diskOf)))
    return advice(
      'Flatcar runs from memory after iPXE, whatever disk is named. Install it from the Run tab then.',
    );
  return [];
}

function cloudProblems(
  resource: IgnitionResource,
  fleet: Fleet,
  sources: readonly RenderedFile[],
): Diagnostic[] {
  const cloud = cloudOf(resource);
  if (!cloud) return [];
  const path = ['runsOn', cloud];
  if (hasTwoInstances(resource)) {
    const message =
      'The Terraform settings have an EC2 instance already, so no code is written for this one.';
    const fix = {
      title: 'Replace that instance',
      edits: [{ path: ['terraform', 'instance'], value: undefined }],
    };
    return [{ severity: 'warning', code: 'two-instances', message, path, fix }];
  }

  const { names, imageSigns } = cloudWriters[cloud];
  const problems = badExpressions(resource.values.runsOn, 'current', ['runsOn']);
  for (const { name, node } of fleet.members.filter((member) => !names.pattern.test(member.name))) {
    const message = `This platform refuses "${name}" as a machine's name. It takes ${names.rule}.`;
    problems.push({
      severity: 'warning',
      code: 'machine-name',
      message,
      path: [...(node?.field ?? ['runsOn']), 'name'],
    });
  }
  // The form changes both at once, but an edit of the config's text changes no other file.
  const other = fleet.system === 'fcos' ? 'flatcar' : 'fcos';
  const file = cloudFileOf(resource);
  const code = sources.find((source) => source.path === file)?.text ?? '';
  if (code.includes(imageSigns[other]) && !code.includes(imageSigns[fleet.system])) {
    const message = `${file} boots ${systemNames[other]}, but the config is for ${systemNames[fleet.system]}. Change its image, or choose no platform and then this one again.`;
    problems.push({ severity: 'warning', code: 'platform-image', message, path });
  }
  return problems;
}
