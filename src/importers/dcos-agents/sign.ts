import { scriptName } from '../../schemas/dcos-agents/settings.ts';
import { isTerraformFile, type KindSign } from '../signs.ts';

export const mentionsAgents = /-agents-remote-exec|\b(private|public)_agent_ips\s*=|\bBOOTSTRAP_PRIVATE_IP\b/;

export function sign(path: string, text: string): KindSign | undefined {
  return isTerraformFile(path) && mentionsAgents.test(text)
    ? { beside: [scriptName('private'), scriptName('public')] }
    : undefined;
}
