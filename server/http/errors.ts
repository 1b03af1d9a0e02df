/** Becomes a reply of the form `{ "error": { "message": … } }`. */
export class HttpError extends Error {
  constructor(
    readonly statusCode: number,
    message: string,
  ) {
    super(message);
  }
}
