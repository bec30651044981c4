import { anyText, type Key, key, namesIn, obsolete, rare, section, type ValueType } from '../language.ts';
import { count, mistakenFor, oneOf, repeated, usually } from '../values.ts';
import { calendarTime } from './calendar.ts';
import { commandLine } from './command-faults.ts';
import { executionKeys, killKeys, resourceKeys } from './process-keys.ts';
import {
  account,
  boolean,
  mode,
  path,
  pathAfter,
  signal,
  socketAddress,
  text,
  timeSpan,
  unitName,
  unitNames,
  words,
} from './values.ts';

const processKeys = { ...executionKeys, ...killKeys, ...resourceKeys };
const action = usually(
  'none reboot reboot-force reboot-immediate poweroff poweroff-force poweroff-immediate exit exit-force',
);
const testedPath = repeated(pathAfter('|!'));
const test = repeated(text);

/** Each test is there twice: as a condition, which skips the unit, and as an assertion, which fails it. */
function tests(type: ValueType, names: string): Record<string, Key> {
  return rare(
    type,
    namesIn(names)
      .flatMap((name) => [`Condition${name}`, `Assert${name}`])
      .join(' '),
  );
}

export const unitSection = section(
  {
    ...tests(
      testedPath,
      `PathExists PathExistsGlob PathIsDirectory PathIsSymbolicLink PathIsMountPoint PathIsReadWrite PathIsEncrypted
      DirectoryNotEmpty FileNotEmpty FileIsExecutable NeedsUpdate`,
    ),
    ...tests(
      test,
      `FirstBoot Architecture Firmware Virtualization Host KernelCommandLine KernelVersion KernelModuleLoaded Version
      Credential Security Capability ACPower Memory CPUFeature CPUs Environment User Group ControlGroupController
      OSRelease MemoryPressure CPUPressure IOPressure`,
    ),
    Description: key(text, 'What logs and `systemctl status` call the unit.'),
    Documentation: key(words, 'Where to read about it: URLs, or `man:` pages.'),
    After: key(unitNames, 'Waits for these units, if they start too. It doesn’t start them: Wants= does.'),
    Before: key(unitNames, 'Has these units wait for this one.'),
    Wants: key(unitNames, 'Starts these units too, and goes on if they fail. It doesn’t wait: After= does.'),
    Requires: key(
      unitNames,
      'Starts these units too, and stops when they are stopped. Add After= to wait for them.',
    ),
    Requisite: key(unitNames, 'Fails unless these units are running already.'),
    BindsTo: key(unitNames, 'Like Requires=, and also stops when they end by themselves.'),
    PartOf: key(unitNames, 'Stops and restarts along with these units.'),
    Upholds: key(unitNames, 'Starts these units again whenever they stop.'),
    Conflicts: key(unitNames, 'Starting this unit stops those, and the other way round.'),
    OnFailure: key(unitNames, 'Units to start when this one fails.'),
    OnSuccess: key(unitNames, 'Units to start when this one ends well.'),
    RequiresMountsFor: key(words, 'Waits until these paths are mounted, and needs them.'),
    DefaultDependencies: key(
      boolean,
      'With `no`, it may run before the basic system is up, and at shutdown.',
    ),
    StartLimitIntervalSec: key(
      timeSpan,
      'The span in which StartLimitBurst= counts starts. 0 allows any number.',
    ),
    StartLimitBurst: key(count, 'After this many starts in a short time, systemd gives up on the unit.'),
    ConditionPathExists: key(
      testedPath,
      'Skips the unit unless this path exists. With `!` in front, skips it if it does.',
    ),
    ConditionFirstBoot: key(test, 'With `yes`, skips the unit on every boot but the first.'),
    ConditionKernelCommandLine: key(test, 'Skips the unit unless the kernel was given this argument.'),
    ConditionVirtualization: key(
      test,
      'Skips the unit unless it runs in this kind of machine, such as `kvm`.',
    ),
    FailureAction: key(action, 'What the machine does when the unit fails.'),
    SuccessAction: key(action, 'What the machine does when the unit ends well.'),
    ...rare(
      unitNames,
      'PropagatesReloadTo ReloadPropagatedFrom PropagatesStopTo StopPropagatedFrom JoinsNamespaceOf',
    ),
    ...rare(
      boolean,
      'StopWhenUnneeded RefuseManualStart RefuseManualStop AllowIsolate SurviveFinalKillSignal IgnoreOnIsolate',
    ),
    ...rare(timeSpan, 'JobTimeoutSec JobRunningTimeoutSec'),
    ...rare(action, 'JobTimeoutAction StartLimitAction'),
    ...rare(
      text,
      `SourcePath WantsMountsFor OnSuccessJobMode OnFailureJobMode JobTimeoutRebootArgument RebootArgument
      FailureActionExitStatus SuccessActionExitStatus CollectMode`,
    ),
    ...obsolete('StartLimitInterval', timeSpan),
    ...obsolete(`BindTo PropagateReloadTo PropagateReloadFrom RequiresOverridable RequisiteOverridable OnFailureIsolate
      IgnoreOnSnapshot`),
  },
  {
    help: 'What the unit is, and how it stands to other units.',
    manual: 'systemd.unit(5)',
    mistakenKeys: { DependsOn: 'Requires', ConditionFileExists: 'ConditionPathExists' },
  },
);

export const installSection = section(
  {
    WantedBy: key(
      {
        ...unitNames,
        options: [
          'multi-user.target',
          'default.target',
          'timers.target',
          'sockets.target',
          'local-fs.target',
        ],
      },
      'What starts the unit once it is enabled. `multi-user.target` means at boot.',
    ),
    RequiredBy: key(unitNames, 'Like WantedBy=, but those units fail if this one does.'),
    UpheldBy: key(unitNames, 'Like WantedBy=, but it is started again whenever it stops.'),
    Alias: key(unitNames, 'Other names for the unit.'),
    Also: key(unitNames, 'Units to enable along with this one.'),
    DefaultInstance: key(text, 'The instance that enabling a template starts.'),
  },
  { help: 'What enabling the unit does.', manual: 'systemd.unit(5)' },
);

export const serviceSection = section(
  {
    Type: key(
      oneOf('simple exec oneshot notify notify-reload forking dbus idle'),
      'When it counts as started: at once (`simple`), once its commands have ended (`oneshot`), or when it says so (`notify`).',
    ),
    ExecStart: key(
      commandLine,
      'The command to run. Only Type=oneshot may have several. An empty value drops earlier ones.',
    ),
    ExecStartPre: key(
      commandLine,
      'Runs before ExecStart=. If it fails the service does, unless `-` is in front.',
    ),
    ExecStartPost: key(commandLine, 'Runs once the service has started.'),
    ExecCondition: key(
      commandLine,
      'Runs first. An exit status from 1 to 254 skips the service without failing it.',
    ),
    ExecReload: key(commandLine, 'Runs on `systemctl reload`.'),
    ExecStop: key(commandLine, 'Asks the service to stop. What is left afterwards is killed.'),
    ExecStopPost: key(commandLine, 'Cleans up after the service, also when it failed to start.'),
    Restart: key(
      mistakenFor(oneOf('no always on-failure on-success on-abnormal on-abort on-watchdog'), {
        'unless-stopped': 'always',
        yes: 'always',
        true: 'always',
        never: 'no',
        false: 'no',
      }),
      'When to start it again after it has ended.',
    ),
    RestartSec: key(timeSpan, 'The pause before a restart. 100 ms, if unset.'),
    RemainAfterExit: key(
      boolean,
      'Counts as active after its commands have ended, so that they run only once.',
    ),
    TimeoutStartSec: key(timeSpan, 'How long starting may take. Raise it where an image has to be pulled.'),
    TimeoutStopSec: key(timeSpan, 'How long stopping may take before the processes are killed.'),
    TimeoutSec: key(timeSpan, 'Sets both TimeoutStartSec= and TimeoutStopSec=.'),
    RuntimeMaxSec: key(timeSpan, 'Stops the service, as failed, after this long.'),
    WatchdogSec: key(timeSpan, 'Fails the service if it doesn’t report in this often.'),
    SuccessExitStatus: key(words, 'Exit statuses and signals that count as success, beside 0.'),
    PIDFile: key(text, 'Where a forking service writes its main process’s id.'),
    NotifyAccess: key(oneOf('none main exec all'), 'Which processes may say that the service is ready.'),
    ...processKeys,
    ...rare(commandLine, 'ExecReloadPost'),
    ...rare(timeSpan, 'RestartMaxDelaySec RuntimeRandomizedExtraSec TimeoutAbortSec'),
    ...rare(count, 'RestartSteps FileDescriptorStoreMax'),
    ...rare(boolean, 'RootDirectoryStartOnly GuessMainPID NonBlocking'),
    ...rare(oneOf('main cgroup'), 'ExitType'),
    ...rare(oneOf('continue stop kill'), 'OOMPolicy'),
    ...rare(signal, 'ReloadSignal'),
    ...rare(words, 'RestartPreventExitStatus RestartForceExitStatus Sockets'),
    ...rare(
      text,
      `RestartMode TimeoutStartFailureMode TimeoutStopFailureMode BusName FileDescriptorStorePreserve
      USBFunctionDescriptors USBFunctionStrings OpenFile`,
    ),
    ...obsolete('StartLimitInterval', timeSpan),
    ...obsolete(
      'StartLimitBurst StartLimitAction FailureAction RebootArgument PermissionsStartOnly SysVStartPriority BusPolicy',
    ),
  },
  {
    help: 'What the service runs, and how.',
    manual: 'systemd.service(5)',
    foreignKeys: { names: /^(OnCalendar|On(Boot|UnitActive)Sec|Persistent)$/, home: 'a .timer unit' },
    needs: [['ExecStart', 'ExecStop']],
    mistakenKeys: {
      Exec: 'ExecStart',
      Command: 'ExecStart',
      Env: 'Environment',
      EnvFile: 'EnvironmentFile',
      WorkingDir: 'WorkingDirectory',
      RemainOnExit: 'RemainAfterExit',
      TimeoutStart: 'TimeoutStartSec',
      TimeoutStop: 'TimeoutStopSec',
    },
  },
);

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
      namesIn(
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
    needs: [namesIn(`ListenStream ListenDatagram ${otherListeners}`)],
  },
);

const where = key(path, 'The mount point. The unit must be named after it: var-data.mount for /var/data.');

export const mountSection = section(
  {
    What: key(text, 'The device or share to mount, such as /dev/disk/by-label/data.'),
    Where: where,
    Type: key(
      { ...text, options: namesIn('xfs ext4 btrfs vfat nfs cifs tmpfs none') },
      'The filesystem. Detected, if unset.',
    ),
    Options: key(text, 'Mount options, with commas between them.'),
    TimeoutSec: key(timeSpan, 'How long mounting may take.'),
    ...processKeys,
    ...rare(mode, 'DirectoryMode'),
    ...rare(boolean, 'SloppyOptions LazyUnmount ForceUnmount ReadWriteOnly'),
  },
  {
    help: 'What is mounted, and where.',
    manual: 'systemd.mount(5)',
    needs: [['What']],
    mistakenKeys: { Device: 'What', Path: 'Where' },
  },
);

export const automountSection = section(
  {
    Where: where,
    TimeoutIdleSec: key(timeSpan, 'Unmounts after this long without use.'),
    ...rare(mode, 'DirectoryMode'),
    ...rare(text, 'ExtraOptions'),
  },
  { help: 'Starts the mount unit of the same name at first use.', manual: 'systemd.automount(5)' },
);

export const swapSection = section(
  {
    What: key(
      text,
      'The device or file. The unit must be named after it: var-swapfile.swap for /var/swapfile.',
    ),
    Priority: key(anyText, 'Swap with a higher number is used first.'),
    Options: key(text, 'Options for swapon, with commas between them.'),
    ...processKeys,
    ...rare(timeSpan, 'TimeoutSec'),
  },
  { help: 'A device or file to swap to.', manual: 'systemd.swap(5)' },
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
    needs: [namesIn('PathExists PathExistsGlob PathChanged PathModified DirectoryNotEmpty')],
  },
);

export const sliceSection = section(
  { ...resourceKeys, ...rare(anyText, 'ConcurrencyHardMax ConcurrencySoftMax') },
  { help: 'Limits that all units in the slice share.', manual: 'systemd.resource-control(5)' },
);

export const scopeSection = section({
  ...resourceKeys,
  ...killKeys,
  ...rare(anyText, 'RuntimeMaxSec RuntimeRandomizedExtraSec TimeoutStopSec OOMPolicy'),
});
