/** One option among a command's words. */
export interface Option {
  flag: string;
  value?: string;
  /** The indices of its first and last word. */
  first: number;
  last: number;
  /** What its last word has before the value, such as `--env=`. */
  lead: string;
}

export interface OptionSyntax {
  /** The index of the word after which options begin, or -1 where this is another command. */
  startOf(words: readonly string[]): number;
  takesValue(flag: string, next: string | undefined): boolean;
}

/** The options of a command, and the index of the first word after them. */
export function parseOptions(
  words: readonly string[],
  { startOf, takesValue }: OptionSyntax,
): { options: Option[]; end: number } {
  const options: Option[] = [];
  let first = startOf(words) + 1;
  for (; first < words.length; first++) {
    const word = words[first] ?? '';
    // systemd splits `$OPTIONS` into words that we can't see.
    if (/^\$\w+$/.test(word) && first < words.length - 1) continue;
    if (!/^-./.test(word)) break;
    const isLong = word.startsWith('--');
    const flags = isLong
      ? [word.replace(/=.*/s, '')]
      : [...word.slice(1).replace(/=.*/s, '')].map((letter) => `-${letter}`);
    for (const [index, flag] of flags.entries()) {
      const rest = word.slice(isLong ? flag.length : index + 2);
      if (!rest.startsWith('=') && !takesValue(flag, words[first + 1])) {
        options.push({ flag, first, last: first, lead: word });
        continue;
      }
      const value = rest.replace(/^=/, '');
      if (rest)
        options.push({ flag, value, first, last: first, lead: word.slice(0, word.length - value.length) });
      else options.push({ flag, value: words[first + 1], first, last: ++first, lead: '' });
      break;
    }
  }
  return { options, end: Math.min(first, words.length) };
}

const switches =
  /^(-[ditPq]|--(detach|interactive|tty|rm|rmi|init|privileged|publish-all|read-only|read-only-tmpfs|quiet|replace|no-healthcheck|no-hosts|no-hostname|oom-kill-disable|sig-proxy|disable-content-trust|env-host|http-proxy|tls-verify|rootfs|passwd|unsetenv-all|use-api-socket|help))$/;

/** `docker run` and `podman run`. After the image, a `-p` is the program's own. */
export const runSyntax: OptionSyntax = {
  startOf(words) {
    const start = words[1] === 'container' ? 2 : 1;
    return /^[-+]?(.*\/)?(docker|podman)$/.test(words[0] ?? '') && words[start] === 'run' ? start : -1;
  },
  takesValue: (flag) => !switches.test(flag),
};
