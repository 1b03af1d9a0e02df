/** The one call that an engine in another process or thread is working on. */
export class PendingCall {
  private waiting: { resolve(reply: Uint8Array): void; reject(error: unknown): void } | undefined;
  private death: unknown;

  start(send: () => void): Promise<Uint8Array> {
    if (this.death) return Promise.reject(this.death);
    return new Promise((resolve, reject) => {
      this.waiting = { resolve, reject };
      send();
    });
  }

  answer(reply: Uint8Array): void {
    this.waiting?.resolve(reply);
  }

  /** Fails this call and every later one, with the first cause given. */
  end(cause: unknown): void {
    this.death ??= cause;
    this.waiting?.reject(this.death);
  }
}
