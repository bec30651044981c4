import type { Diagnostic } from '../formats/diagnostic.ts';
import type { Heredoc } from '../formats/hcl/heredoc.ts';
import type { HclItem, HclSyntax } from '../formats/hcl/tree.ts';
import type { Path, Values } from '../formats/path.ts';
import type { Range, Span, SpannedText } from '../formats/spans.ts';
import type { Steps } from '../formats/steps.ts';
import type { YamlTree } from '../formats/yaml/tree.ts';
import type { Machine } from '../schemas/machine.ts';
import type { Resource } from '../schemas/resource.ts';

export type Language = 'yaml' | 'json' | 'hcl' | 'shell' | 'markdown' | 'plaintext';

/** A source file before it is text. Trees can be compared, which is how imported text is patched. */
export type Document = YamlDocument | HclDocument | TextDocument;

interface MayBeInline {
  /** Where the document is a heredoc in the Terraform code at `path`, finds that in the code. */
  heredocIn?(code: string): Heredoc | undefined;
}

export interface YamlDocument extends MayBeInline {
  format: 'yaml';
  path: string;
  /** A first line, such as `#cloud-config`. */
  header?: string;
  /** Which of the file's objects (`objectsIn`) is the resource's own. Its first document, if left out. */
  index?: number;
  root: YamlTree;
}

export interface HclDocument {
  format: 'hcl';
  path: string;
  syntax: HclSyntax;
  body: HclItem[];
}

/** A file that one field holds whole, such as a template that isn't YAML until it is rendered. */
export interface TextDocument extends MayBeInline {
  format: 'text';
  path: string;
  language: Language;
  text: string;
  field: Path;
  /** The contents of a file that isn't text; `text` is then empty. */
  bytes?: Uint8Array;
  executable?: boolean;
}

export interface RenderedFile extends SpannedText {
  /** Relative to the resource's folder, with forward slashes. */
  path: string;
  language: Language;
  /** A `source` can be edited in its pane. A `derived` file follows from the others. An `asset` came along. */
  role: 'source' | 'derived' | 'asset';
  spans: Span[];
  /** The contents of a file that isn't text; `text` is then empty. */
  bytes?: Uint8Array;
  executable?: boolean;
  /** Permission bits, of a file that came with them. */
  mode?: number;
  /** It was made with secrets, so no message may show a part of it. */
  hasSecrets?: boolean;
  /** A machine boots from this, so changing it can replace that machine. */
  userData?: boolean;
  /** Only a preview, since it holds stand-ins for what only Terraform knows. It must never be written anywhere. */
  hasPlaceholders?: boolean;
  /** The names of those values. */
  placeholders?: string[];
  /** Where they stand in a rendered template. */
  placeholderRanges?: Range[];
}

/** The lines of a source that a placeholder stands on, or stands for. */
export interface PlaceholderLines {
  file: string;
  first: number;
  last: number;
}

export interface Rendering {
  files: RenderedFile[];
  diagnostics: Diagnostic[];
  /** The advice that the user has dismissed, which is not among `diagnostics`. */
  dismissed?: Diagnostic[];
  /** Derived files that errors kept from being made. */
  blocked?: string[];
  /** Advice about these lines would be about a guess. */
  placeholderLines?: PlaceholderLines[];
  /** What ends up on each machine, for the kinds that configure one. */
  machines?: Machine[];
}

/** Both steps are pure, and receive only the values that fit the schema. */
export interface Renderer<V = Values> {
  /** The source files, from the values alone. */
  write(resource: Resource<V>): Document[];
  /** What follows from the sources' final text, and what the real tool would say about that text. */
  derive?(resource: Resource<V>, sources: readonly RenderedFile[]): Rendering | Steps<Rendering>;
  /** `derive` finds every error that the real tool would, so text in which it finds none is valid. */
  isFinalJudge?: boolean;
}
