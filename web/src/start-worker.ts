// Starts a worker, in whichever way the page's bundler and policy allow.

export interface WorkerScript {
  code: string;
  /** Where its own file is, by the name that it has in the package. */
  file: () => URL;
  name: string;
  /** The package's script that starts it. */
  of: string;
}

interface TrustedTypes {
  createPolicy<Rules>(name: string, rules: Rules): Rules;
}

// Made out here, since a policy lasts for good, and so would all that its function could reach.
const rules = { createScriptURL: (url: string) => url };
let policy: typeof rules | undefined;

/** The policy stays private, and sees only the package's own URLs. */
function trusted(url: string): string {
  const { trustedTypes } = window as { trustedTypes?: TrustedTypes };
  try {
    policy ??= trustedTypes?.createPolicy("mote-scene", rules);
  } catch {
    policy = rules; // the page lists the policies that it allows
  }
  return (policy ?? rules).createScriptURL(url);
}

/** The worker's own file, which a strict policy needs, if the page's origin serves it. */
function workerFile({ file, name, of }: WorkerScript): string | undefined {
  try {
    const url = file();
    // esbuild renames the other files, and leaves this one behind.
    const isMissing = url.pathname.endsWith(`/${name}`) && !import.meta.url.includes(`/${of}`);
    return url.origin === origin && !isMissing ? url.href : undefined;
  } catch {
    return undefined; // a bundle that is not a module has no URL
  }
}

export function startWorker(script: WorkerScript, signal: AbortSignal): Worker {
  let url = workerFile(script);
  if (!url) {
    url = URL.createObjectURL(new Blob([script.code], { type: "text/javascript" }));
    signal.addEventListener("abort", () => URL.revokeObjectURL(url!));
  }
  return new Worker(trusted(url));
}
