import { wordList } from '../../../formats/word-list.ts';
import { anyText, type Key, key, obsolete, rare, section, type ValueType } from '../language.ts';
import { count, mistakenFor, oneOf, repeated, usually } from '../values.ts';
import { commandLine } from './command-faults.ts';
import { killKeys, processKeys, resourceKeys } from './process-keys.ts';
import { boolean, pathAfter, signal, text, timeSpan, unitNames, words } from './values.ts';

const action = usually(
  'none reboot reboot-force reboot-immediate poweroff poweroff-force poweroff-immediate exit exit-force',
);
const testedPath = repeated(pathAfter('|!'));
const test = repeated(text);

/** Each test is there twice: as a condition, which skips the unit, and as an assertion, which fails it. */
function tests(type: ValueType, names: string): Record<string, Key> {
  return rare(
    type,
    wordList(names)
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

export const sliceSection = section(
  { ...resourceKeys, ...rare(anyText, 'ConcurrencyHardMax ConcurrencySoftMax') },
  { help: 'Limits that all units in the slice share.', manual: 'systemd.resource-control(5)' },
);

export const scopeSection = section({
  ...resourceKeys,
  ...killKeys,
  ...rare(anyText, 'RuntimeMaxSec RuntimeRandomizedExtraSec TimeoutStopSec OOMPolicy'),
});
