export { ApiError, hasCode } from './api-error';
export { callApi, download } from './call-api';
export { useAction, type Action, type ActionState } from './use-action';
export { useMutation } from './use-mutation';
export { usePaged, type ItemOf, type Paged } from './use-paged';
export { useQuery, type Query } from './use-query';
