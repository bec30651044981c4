// The sections of units that start another: at a time, on a connection, or when a path changes.

import { wordList } from '../../../formats/word-list.ts';
import { key, rare, section } from '../language.ts';
import { count, repeated, usually } from '../values.ts';
import { calendarTime } from './calendar.ts';
import { commandLine } from './command-faults.ts';
import { processKeys } from './process-keys.ts';
import { account, boolean, mode, path, socketAddress, text, timeSpan, unitName } from './values.ts';

const delay = repeated(timeSpan);

export const timerSection = section(
  {
    OnCalendar: key(
      calendarTime,
      'Fires at these times of the clock, in the machine’s zone unless one follows.',
    ),
    OnBootSec: key(delay, 'Fires this long after boot.'),
    OnStartupSec: key(delay, 'Fires this long after systemd started.'),
    OnActiveSec: key(delay, 'Fires this long after the timer itself started.'),
    OnUnitActiveSec: key(
      delay,
      'Fires this long after the service last started. Something else must start it first.',
    ),
    OnUnitInactiveSec: key(delay, 'Fires this long after the service last ended.'),
    Persistent: key(boolean, 'Makes up for an OnCalendar= time that passed while the machine was off.'),
    RandomizedDelaySec: key(
      timeSpan,
      'Waits up to this much longer, so that machines don’t all fire at once.',
    ),
    AccuracySec: key(timeSpan, 'How late it may fire. A minute, if unset.'),
    Unit: key(unitName, 'What it starts. The service of the same name, if unset.'),
    ...rare(timeSpan, 'RandomizedOffsetSec'),
    ...rare(
      boolean,
      'OnClockChange OnTimezoneChange WakeSystem RemainAfterElapse FixedRandomDelay DeferReactivation',
    ),
  },
  {
    help: 'When the timer starts its service.',
    manual: 'systemd.timer(5)',
    foreignKeys: {
      names: /^(Exec(Start|Stop)\w*|Type|User|Environment)$/,
      home: 'the service that the timer starts',
    },
    needs: [
      wordList(
        'OnCalendar OnBootSec OnStartupSec OnActiveSec OnUnitActiveSec OnUnitInactiveSec OnClockChange OnTimezoneChange',
      ),
    ],
    mistakenKeys: { Calendar: 'OnCalendar', OnBoot: 'OnBootSec', RandomDelaySec: 'RandomizedDelaySec' },
  },
);

const otherListeners =
  'ListenSequentialPacket ListenFIFO ListenNetlink ListenSpecial ListenMessageQueue ListenUSBFunction';

export const socketSection = section(
  {
    ListenStream: key(
      socketAddress,
      'A TCP port, `address:port` or socket path to listen on. An empty value drops earlier ones.',
    ),
    ListenDatagram: key(socketAddress, 'The same for UDP.'),
    Accept: key(boolean, 'Starts an instance of a template service for each connection.'),
    Service: key(unitName, 'What it starts. The service of the same name, if unset.'),
    SocketUser: key(account, 'Who owns the socket’s file.'),
    SocketGroup: key(account, 'The group of the socket’s file.'),
    SocketMode: key(mode, 'The permissions of the socket’s file.'),
    BindIPv6Only: key(usually('default both ipv6-only'), 'Whether an IPv6 socket takes IPv4 too.'),
    FreeBind: key(boolean, 'Listens on an address that the machine doesn’t have yet.'),
    ...processKeys,
    ...rare(repeated(text), otherListeners),
    ...rare(commandLine, 'ExecStartPre ExecStartPost ExecStopPre ExecStopPost'),
    ...rare(
      count,
      'Backlog MaxConnections MaxConnectionsPerSource KeepAliveProbes TriggerLimitBurst PollLimitBurst',
    ),
    ...rare(mode, 'DirectoryMode'),
    ...rare(
      timeSpan,
      'TimeoutSec KeepAliveTimeSec KeepAliveIntervalSec DeferAcceptSec TriggerLimitIntervalSec PollLimitIntervalSec DeferTriggerMaxSec',
    ),
    ...rare(
      boolean,
      `FlushPending Writable KeepAlive NoDelay Transparent Broadcast PassCredentials PassFileDescriptorsToExec
      PassSecurity PassPacketInfo PassPIDFD AcceptFileDescriptors ReusePort RemoveOnStop SELinuxContextFromNet`,
    ),
    ...rare(
      text,
      `SocketProtocol BindToDevice Priority IPTTL IPTOS Mark ReceiveBuffer SendBuffer PipeSize Timestamping
      TCPCongestion MessageQueueMaxMessages MessageQueueMessageSize Symlinks FileDescriptorName SmackLabel
      SmackLabelIPIn SmackLabelIPOut DeferTrigger`,
    ),
  },
  {
    help: 'Where systemd listens for the service.',
    manual: 'systemd.socket(5)',
    needs: [wordList(`ListenStream ListenDatagram ${otherListeners}`)],
  },
);

const watched = repeated(path);

export const pathSection = section(
  {
    PathExists: key(watched, 'Fires while this path exists.'),
    PathExistsGlob: key(watched, 'Fires while a path matches this pattern.'),
    PathChanged: key(watched, 'Fires when the file is closed after a write.'),
    PathModified: key(watched, 'Fires at each write.'),
    DirectoryNotEmpty: key(watched, 'Fires while this folder holds anything.'),
    Unit: key(unitName, 'What it starts. The service of the same name, if unset.'),
    MakeDirectory: key(boolean, 'Makes the watched folder first.'),
    ...rare(mode, 'DirectoryMode'),
    ...rare(timeSpan, 'TriggerLimitIntervalSec'),
    ...rare(count, 'TriggerLimitBurst'),
  },
  {
    help: 'Which changes on disk start the service.',
    manual: 'systemd.path(5)',
    needs: [wordList('PathExists PathExistsGlob PathChanged PathModified DirectoryNotEmpty')],
  },
);
