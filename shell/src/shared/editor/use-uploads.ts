import { useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { useEffect, useRef, useState } from 'react';
import { useBoot } from '../../runtime/boot';
import { useAppDispatch } from '../../runtime/store';
import type { UploadMarker } from './editor';
import { markdownFor, problemWith, sourceOf } from './file-rules';
import { sendFile, type Outcome, type Source } from './send-file';

export interface Upload {
  id: number;
  name: string;
  /** How much has been sent, from 0 to 1. */
  share: number;
  problem?: string;
  /** Cancels it, or puts its problem away. */
  dismiss: () => void;
}

export interface Uploads {
  /** Those that are running or have failed. */
  uploads: Upload[];
  start: (file: File, marker: UploadMarker, source?: Source) => Promise<void>;
}

export function useUploads(): Uploads {
  const t = useTranslate();
  const dispatch = useAppDispatch();
  const { basePath } = useBoot();
  const extensions = useSiteInfo().site_write.authorized_attachment_extensions;
  const [uploads, setUploads] = useState<Upload[]>([]);
  const [running] = useState(() => new Set<AbortController>());
  const lastId = useRef(0);

  useEffect(() => () => running.forEach((controller) => controller.abort()), [running]);

  const start: Uploads['start'] = async (file, marker, source = sourceOf(file)) => {
    const id = (lastId.current += 1);
    const controller = new AbortController();
    const { signal } = controller;
    const note = (notificationStatus: Partial<Upload>): void =>
      setUploads((all) => all.map((upload) => (upload.id === id ? { ...upload, ...notificationStatus } : upload)));
    const dismiss = (): void => {
      controller.abort();
      marker.release();
      setUploads((all) => all.filter((upload) => upload.id !== id));
    };
    const send = async (): Promise<Outcome> => {
      const problem = await problemWith(file, source, extensions, t);
      if (problem || signal.aborted) return { problem: problem ?? '' };
      return dispatch(sendFile({ basePath, file, source, signal, onProgress: (share) => note({ share }) }));
    };

    // Another try at a file takes the place of its failure.
    const isSuperseded = (upload: Upload): boolean => upload.problem !== undefined && upload.name === file.name;
    setUploads((all) => [...all.filter((one) => !isSuperseded(one)), { id, name: file.name, share: 0, dismiss }]);
    running.add(controller);
    const outcome = await send();
    running.delete(controller);
    if (signal.aborted) return;

    if ('problem' in outcome) {
      marker.release();
      return note(outcome);
    }
    marker.fill(markdownFor(file, source, outcome.address));
    dismiss();
  };
  return { uploads, start };
}
