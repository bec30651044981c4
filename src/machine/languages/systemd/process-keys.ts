import { anyText, type Key, key, obsolete, rare } from '../language.ts';
import { count, fatal, listOf, matching, oneOf, repeated, usually, wholeNumber } from '../values.ts';
import {
  account,
  assignments,
  boolean,
  booleanWords,
  limit,
  memorySize,
  mode,
  path,
  pathAfter,
  percentage,
  signal,
  text,
  timeSpan,
  words,
  workingDirectory,
} from './values.ts';

// The keys that several types of unit share: systemd.exec(5), systemd.kill(5) and systemd.resource-control(5).

const output = oneOf(
  'journal journal+console null inherit tty kmsg kmsg+console socket file: append: truncate:',
  /^(syslog(\+console)?|fd(:.*)?|(file|append|truncate):.+)$/,
);
const paths = listOf(pathAfter('-+'));
/** Switches that later releases gave more values. */
const switchOr = (more: string): Key['type'] => usually(`yes no true false ${more}`, booleanWords);

const executionKeys: Record<string, Key> = {
  User: key(fatal(account), 'Who the processes run as. Root, if unset.'),
  Group: key(fatal(account), 'The group that they run in. The user’s own, if unset.'),
  SupplementaryGroups: key(words, 'More groups, beside those that the user is in.'),
  DynamicUser: key(fatal(boolean), 'Runs as a user that exists only while the unit does.'),
  WorkingDirectory: key(workingDirectory, 'Where the processes start. With `-` in front, it may be missing.'),
  Environment: key(assignments, 'Sets variables. Commands can use them as `${NAME}`.'),
  EnvironmentFile: key(
    repeated(pathAfter('-')),
    'A file of NAME=value lines. With `-` in front, it may be missing.',
  ),
  StandardInput: key(
    usually('null tty tty-force tty-fail data socket', /^(file:|fd)/),
    'What the processes read from.',
  ),
  StandardOutput: key(output, 'Where output goes. The journal, if unset.'),
  StandardError: key(output, 'Where errors go. The same place as output, if unset.'),
  SyslogIdentifier: key(text, 'The name on the unit’s lines in the journal.'),
  RuntimeDirectory: key(
    words,
    'Makes a folder in /run for the unit’s user, and removes it when the unit stops.',
  ),
  StateDirectory: key(words, 'Makes a lasting folder in /var/lib for the unit’s user.'),
  CacheDirectory: key(words, 'Makes a folder in /var/cache for the unit’s user.'),
  LogsDirectory: key(words, 'Makes a folder in /var/log for the unit’s user.'),
  ConfigurationDirectory: key(words, 'Makes a folder in /etc.'),
  LoadCredential: key(
    repeated(text),
    '`name:path`. Hands a secret file to the unit alone, in $CREDENTIALS_DIRECTORY.',
  ),
  UMask: key(mode, 'The permission bits that new files don’t get.'),
  Nice: key(wholeNumber(-20, 19), 'Scheduling priority. A higher number gives way more.'),
  OOMScoreAdjust: key(
    wholeNumber(-1000, 1000),
    'How soon the kernel kills it when memory runs out. -1000 is never.',
  ),
  LimitNOFILE: key(limit, 'How many files a process may have open.'),
  LimitNPROC: key(limit, 'How many processes its user may have.'),
  LimitMEMLOCK: key(limit, 'How much memory a process may lock.'),
  LimitCORE: key(limit, 'How large a core dump may be.'),
  NoNewPrivileges: key(boolean, 'Keeps the processes from gaining rights, through sudo for example.'),
  AmbientCapabilities: key(words, 'Capabilities for a user that isn’t root, such as CAP_NET_BIND_SERVICE.'),
  CapabilityBoundingSet: key(words, 'The only capabilities that the processes can ever have.'),
  ProtectSystem: key(
    oneOf('yes no full strict', booleanWords),
    'Makes /usr read-only; `full` adds /etc, and `strict` nearly everything.',
  ),
  ProtectHome: key(
    oneOf('yes no read-only tmpfs', booleanWords),
    'Hides home folders, or makes them read-only.',
  ),
  ReadWritePaths: key(paths, 'Paths that stay writable under ProtectSystem=.'),
  ReadOnlyPaths: key(paths, 'Paths that the processes can’t change.'),
  PrivateTmp: key(switchOr('disconnected'), 'Gives the unit a /tmp of its own.'),
  PrivateDevices: key(boolean, 'Hides the machine’s real devices.'),
  PrivateNetwork: key(boolean, 'Leaves the unit only a loopback of its own.'),
  ...rare(pathAfter('', true), 'RootDirectory RootImage RootVerity'),
  ...rare(path, 'TTYPath NetworkNamespacePath IPCNamespacePath UserNamespacePath'),
  ...rare(paths, 'InaccessiblePaths ExecPaths NoExecPaths ExtensionDirectories'),
  ...rare(
    mode,
    'RuntimeDirectoryMode StateDirectoryMode CacheDirectoryMode LogsDirectoryMode ConfigurationDirectoryMode',
  ),
  ...rare(timeSpan, 'LogRateLimitIntervalSec TimeoutCleanSec'),
  ...rare(switchOr('self identity full'), 'PrivateUsers'),
  ...rare(switchOr('private strict'), 'ProtectControlGroups ProtectHostname'),
  ...rare(switchOr('restart'), 'RuntimeDirectoryPreserve'),
  ...rare(oneOf('realtime best-effort idle', /^(none|[0-3])$/), 'IOSchedulingClass'),
  ...rare(usually('other batch idle fifo rr'), 'CPUSchedulingPolicy'),
  ...rare(oneOf('shared slave private'), 'MountFlags'),
  ...rare(oneOf('emerg alert crit err warning notice info debug', /^[0-7]$/), 'SyslogLevel LogLevelMax'),
  ...rare(
    boolean,
    `RootEphemeral CPUSchedulingResetOnFork RemoveIPC TTYReset TTYVHangup TTYVTDisallocate SyslogLevelPrefix
    MemoryDenyWriteExecute RestrictRealtime RestrictSUIDSGID LockPersonality ProtectKernelTunables
    ProtectKernelModules ProtectKernelLogs ProtectClock PrivateIPC IgnoreSIGPIPE SetLoginEnvironment PrivateMounts
    MountAPIVFS MemoryKSM BindLogSockets StateDirectoryAccounting CacheDirectoryAccounting LogsDirectoryAccounting`,
  ),
  ...rare(
    limit,
    `LimitCPU LimitFSIZE LimitDATA LimitSTACK LimitRSS LimitAS LimitLOCKS LimitSIGPENDING LimitMSGQUEUE
    LimitRTPRIO LimitRTTIME`,
  ),
  ...rare(
    words,
    `PassEnvironment UnsetEnvironment BindPaths BindReadOnlyPaths TemporaryFileSystem SystemCallFilter SystemCallLog
    SystemCallArchitectures RestrictAddressFamilies RestrictNamespaces RestrictFileSystems MountImages
    ExtensionImages LogExtraFields`,
  ),
  ...rare(
    text,
    `RootImageOptions RootImagePolicy ExtensionImagePolicy MountImagePolicy RootHash RootHashSignature CoredumpFilter
    IOSchedulingPriority CPUSchedulingPriority CPUAffinity NUMAPolicy NUMAMask StandardInputText StandardInputData
    TTYRows TTYColumns PAMName UtmpIdentifier UtmpMode SyslogFacility LogRateLimitBurst LogFilterPatterns LogNamespace
    SecureBits LimitNICE TimerSlackNSec KeyringMode ProtectProc ProcSubset SystemCallErrorNumber ExecSearchPath Personality
    SetCredential SetCredentialEncrypted LoadCredentialEncrypted ImportCredential SELinuxContext AppArmorProfile
    SmackProcessLabel StateDirectoryQuota CacheDirectoryQuota LogsDirectoryQuota PrivatePIDs DelegateNamespaces
    PrivateBPF BPFDelegateCommands BPFDelegateMaps BPFDelegatePrograms BPFDelegateAttachments`,
  ),
  ...obsolete('Capabilities ReadWriteDirectories ReadOnlyDirectories InaccessibleDirectories'),
};

export const killKeys: Record<string, Key> = {
  KillMode: key(
    oneOf('control-group mixed process none'),
    'Which processes are signalled when the unit stops.',
  ),
  KillSignal: key(signal, 'The signal that asks them to stop. SIGTERM, if unset.'),
  ...rare(signal, 'RestartKillSignal FinalKillSignal WatchdogSignal'),
  ...rare(boolean, 'SendSIGKILL SendSIGHUP'),
};

export const resourceKeys: Record<string, Key> = {
  MemoryMax: key(memorySize, 'The unit is killed if it uses more memory than this.'),
  MemoryHigh: key(memorySize, 'The unit is slowed down above this much memory.'),
  CPUQuota: key(percentage, 'The most CPU time that it gets. 100% is one core.'),
  CPUWeight: key(
    matching(/^(\d+|idle)$/, 'a number from 1 to 10000, or `idle`'),
    'Its share of a busy CPU. Others have 100.',
  ),
  IOWeight: key(count, 'Its share of a busy disk. Others have 100.'),
  TasksMax: key(
    matching(/^(infinity|\d+|[\d.]+%)$/, 'a number, a percentage or `infinity`'),
    'How many processes and threads it may have.',
  ),
  Slice: key(text, 'The slice whose limits it shares.'),
  Delegate: key(anyText, 'Lets the unit manage control groups of its own, as container runtimes do.'),
  ...rare(
    memorySize,
    `MemoryMin MemoryLow MemorySwapMax MemoryZSwapMax DefaultMemoryMin DefaultMemoryLow DefaultStartupMemoryLow
    StartupMemoryLow StartupMemoryHigh StartupMemoryMax StartupMemorySwapMax StartupMemoryZSwapMax`,
  ),
  ...rare(
    boolean,
    'CPUAccounting MemoryAccounting MemoryZSwapWriteback IOAccounting TasksAccounting IPAccounting CoredumpReceive',
  ),
  ...rare(timeSpan, 'CPUQuotaPeriodSec MemoryPressureThresholdSec ManagedOOMMemoryPressureDurationSec'),
  ...rare(
    repeated(anyText),
    `DeviceAllow IODeviceWeight IOReadBandwidthMax IOWriteBandwidthMax IOReadIOPSMax IOWriteIOPSMax
    IODeviceLatencyTargetSec IPAddressAllow IPAddressDeny IPIngressFilterPath IPEgressFilterPath BPFProgram
    SocketBindAllow SocketBindDeny RestrictNetworkInterfaces NFTSet DisableControllers`,
  ),
  ...rare(
    anyText,
    `AllowedCPUs StartupAllowedCPUs AllowedMemoryNodes StartupAllowedMemoryNodes StartupCPUWeight StartupIOWeight
    DevicePolicy DelegateSubgroup ManagedOOMSwap ManagedOOMMemoryPressure ManagedOOMMemoryPressureLimit
    ManagedOOMPreference MemoryPressureWatch`,
  ),
  ...obsolete(`CPUShares StartupCPUShares MemoryLimit BlockIOAccounting BlockIOWeight StartupBlockIOWeight
    BlockIODeviceWeight BlockIOReadBandwidth BlockIOWriteBandwidth NetClass`),
};

/** What every unit that runs a process takes. */
export const processKeys = { ...executionKeys, ...killKeys, ...resourceKeys };
