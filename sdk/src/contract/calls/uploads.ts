import { Type } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { UPLOAD_LIMITS } from '../limits';
import { OneOf } from '../shapes/primitives';

export const uploadCalls = defineCalls({
  'POST file': {
    summary: 'Upload an image, or a file to attach to a post',
    access: 'activated',
    input: Type.Object({ source: OneOf(['post', 'avatar', 'branding', 'post_attachment']) }),
    upload: { maxBytes: UPLOAD_LIMITS.attachmentBytes },
    reply: Type.String({ description: 'Its address' }),
  },
});
