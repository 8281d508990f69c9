/** An EventTarget whose listeners know the types of its events. */
export interface Events<Map> extends EventTarget {
  addEventListener<Type extends keyof Map>(
    type: Type,
    listener: (event: Map[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...rest: Parameters<EventTarget["addEventListener"]>): void;
}
