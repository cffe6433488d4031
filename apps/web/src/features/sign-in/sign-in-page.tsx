'use client';

import { signInRoutes } from '@rulehold/contracts/sign-in';
import { useSearchParams } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { Doorway } from '@/shell/doorway';
import { Button, RouteForm, TextLink } from '@/ui';
import { CodeField, EmailField, PasswordField } from './credential-fields';
import { nextPage } from './next-page';

function enter(): void {
  location.assign(nextPage(new URLSearchParams(location.search).get('next'), location.origin));
}

function CodeStep({ onBack }: { onBack: () => void }): ReactNode {
  return (
    <Doorway title="Enter your code">
      <RouteForm
        route={signInRoutes.sendCode}
        request={(form) => ({ body: { code: form.text('code') } })}
        onSuccess={enter}
        submitLabel="Continue"
        buttons={
          <Button variant="ghost" onClick={onBack}>
            Start again
          </Button>
        }
      >
        <CodeField hint="Six digits from your authenticator app, or one of your backup codes." />
      </RouteForm>
    </Doorway>
  );
}

export function SignInPage(): ReactNode {
  const [needsCode, setNeedsCode] = useState(false);
  const isInvited = useSearchParams().get('next')?.startsWith('/invitations/');
  if (needsCode) return <CodeStep onBack={() => setNeedsCode(false)} />;
  return (
    <Doorway
      title="Sign in"
      description={
        isInvited && (
          <>
            To accept the invitation, sign in or <TextLink href="/sign-up">sign up</TextLink> with the address
            that it was sent to.
          </>
        )
      }
      footer={
        <>
          New here? <TextLink href="/sign-up">Create an account</TextLink>
        </>
      }
    >
      <RouteForm
        route={signInRoutes.signIn}
        request={(form) => ({ body: { email: form.text('email'), password: form.text('password') } })}
        onSuccess={(answer) => (answer.needs_code ? setNeedsCode(true) : enter())}
        submitLabel="Sign in"
        wide
      >
        <EmailField />
        <PasswordField />
      </RouteForm>
      <TextLink href="/forgot-password" className="justify-self-center">
        Forgot your password?
      </TextLink>
    </Doorway>
  );
}
