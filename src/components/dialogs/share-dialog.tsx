import { Link } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Banner } from '../../forms/ui/banner.tsx';
import { Button } from '../../forms/ui/button.tsx';
import { Dialog } from '../../forms/ui/dialog.tsx';
import { maxLinkLength } from '../../project/project.ts';
import { copyText } from '../browser-files.ts';
import { closeDialog, openDialog } from '../state/dialog.ts';
import { askAboutProject, inLine } from '../state/queue.ts';
import { findView } from '../state/workspace.ts';

export function offerLink(id: number): void {
  void inLine(async () => {
    const shared = await askAboutProject((engine) => engine.share(id));
    openDialog(<ShareDialog name={findView(id)?.name ?? ''} {...shared} />);
  });
}

function ShareDialog({
  name,
  fragment,
  secrets,
}: {
  name: string;
  fragment: string;
  secrets: string[];
}): ReactNode {
  const link = location.origin + location.pathname + fragment;
  const [isWarned, setWarned] = useState(secrets.length === 0);
  const fits = link.length <= maxLinkLength;
  const action = isWarned ? (
    <Button variant="primary" icon={Link} disabled={!fits} onClick={() => copyText(link, 'the link')}>
      Copy link
    </Button>
  ) : (
    <Button variant="danger" onClick={() => setWarned(true)}>
      Make the link anyway
    </Button>
  );
  return (
    <Dialog
      title={`Share ${name}`}
      description="The whole resource is in the link itself. No server sees it, but anyone who has the link can read it."
      onClose={closeDialog}
      actions={action}
    >
      {secrets.length > 0 && (
        <Banner severity="warning">
          <strong>The link may hold secrets.</strong>
          {secrets.slice(0, 10).map((secret, at) => (
            <p key={at}>{secret}</p>
          ))}
        </Banner>
      )}
      <p className="muted">
        Kindling looks for passwords, tokens and keys, but it may miss one. Read the files before you share
        them.
      </p>
      {!fits && (
        <Banner severity="error">
          This resource is too large for a link (over 1 MB). Send kindling.json instead.
        </Banner>
      )}
      {isWarned && fits && (
        <input
          className="share-link mono"
          aria-label="Link"
          readOnly
          value={link}
          onFocus={({ target }) => target.select()}
        />
      )}
      {isWarned && fits && location.hostname === '127.0.0.1' && (
        <p className="muted">
          This address is your own machine's, so the reader must have Kindling running on the same port.
        </p>
      )}
    </Dialog>
  );
}
